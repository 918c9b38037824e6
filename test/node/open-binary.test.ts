import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { judgesOf } from "../../src/checking/binary-judge.js";
import { checkBinary } from "../../src/checking/check-binary.js";
import { openBinary } from "../../src/node/open-binary.js";
import { compiled, types } from "../support/front-ends.js";
import { testOnJdk } from "../support/jdk.js";
import { programsOf } from "../support/same-programs.js";
import { scratchFolder } from "../support/scratch.js";
import { assemble, describeWithSmali } from "../support/smali.js";
import { zipOf } from "../support/zip.js";

/** Opens these files as one input, and gives its findings and problems with paths from their folder on. */
function check(files) {
  const folder = scratchFolder(files);
  const input = { name: folder, files: Object.keys(files).map((name) => join(folder, name)) };
  const { program, properties, problems } = openBinary(input, types.platform);
  const short = (text) => text.replace(join(folder, "/"), "");
  const { findings } = checkBinary(program, () => true, judgesOf(program));
  return {
    findings: findings.map(({ rule, place }) => `${short(place.entry)} ${rule}`).sort(),
    properties: [...properties.keys()].map(short),
    problems: problems.map(({ message }) => short(message)),
  };
}

test("one file that cannot be read is an error that names it", () => {
  expect(() => check({ "a.jar": "text" })).toThrow(/cannot read .*a\.jar: it is not a zip archive/);
  expect(() => check({ "a.dex": "text" })).toThrow(/cannot read .*a\.dex: it is not a DEX file/);
  expect(() => check({ "a.txt": "text" })).toThrow(/a\.txt is not an archive, a class file or a DEX file/);
  expect(() => openBinary(join(scratchFolder(), "a.apk"), types.platform)).toThrow(/a\.apk: no such file/);
});

test("properties are offered", () => {
  const files = { "a.jar": zipOf({ "app.properties": "k=v" }) };
  expect(check(files).properties).toEqual(["a.jar!/app.properties"]);
});

testOnJdk("every variant of a class is checked, a copy is not, and a damaged class costs only itself", () => {
  const [md5, md2] = ["MD5", "MD2"].map((name) =>
    compiled(programsOf({ p: `Object run() throws Exception { return MessageDigest.getInstance("${name}"); }` })).get(
      "p/A.class",
    ),
  );
  const library = zipOf({
    "META-INF/MANIFEST.MF": "Multi-Release: true",
    "p/A.class": md5,
    "META-INF/versions/11/p/A.class": md2,
  });
  const war = zipOf({
    "WEB-INF/classes/B.class": md5.subarray(0, 99),
    "WEB-INF/lib/x.jar": library,
    "WEB-INF/lib/y.jar": library,
  });
  expect(check({ "a.war": war })).toMatchObject({
    findings: [
      "a.war!/WEB-INF/lib/x.jar!/META-INF/versions/11/p/A.class broken-hash",
      "a.war!/WEB-INF/lib/x.jar!/p/A.class broken-hash",
    ],
    problems: [expect.stringContaining("a.war!/WEB-INF/classes/B.class")],
  });
});

testOnJdk("an AAR's own classes and its libraries are one program, which is for Android", () => {
  const classes = compiled({
    ...programsOf({
      p: `void run() throws Exception {
        MessageDigest.getInstance(q.A.hash());
        Cipher.getInstance("AES/CBC/PKCS7Padding");
      }`,
    }),
    q: 'package q; public class A { public static String hash() { return "MD5"; } }',
  });
  const jarOf = (folder) => zipOf([...classes].filter(([path]) => path.startsWith(folder)));
  const library = zipOf({ "AndroidManifest.xml": "<manifest/>", "classes.jar": jarOf("p"), "libs/q.jar": jarOf("q") });
  const { findings, problems } = check({ "a.aar": library });
  expect(problems).toEqual([]);
  expect(findings).toContain("a.aar!/classes.jar!/p/A.class broken-hash");
  // Android has this padding, and the JDK does not.
  expect(findings.join()).not.toContain("unavailable-transformation");
  expect(check({ "a.jar": library }).findings.join()).toContain("unavailable-transformation");
});

describeWithSmali("a value is followed from one DEX file into another", () => {
  const dex = {};
  beforeAll(() => {
    dex.user = assemble(`.class Lp/User;
      .super Ljava/lang/Object;
      .method static run()V
        .locals 2
        invoke-static {}, Lq/Names;->key()Ljava/lang/String;
        move-result-object v0
        const/4 v1, 0x0
        invoke-static {v0, v1}, Landroid/util/Base64;->decode(Ljava/lang/String;I)[B
        move-result-object v0
        new-instance v1, Ljavax/crypto/spec/DESedeKeySpec;
        invoke-direct {v1, v0}, Ljavax/crypto/spec/DESedeKeySpec;-><init>([B)V
        return-void
      .end method`);
    dex.names = assemble(`.class public Lq/Names;
      .super Ljava/lang/Object;
      .method public static key()Ljava/lang/String;
        .locals 1
        const-string v0, "AAECAwQFBgcICQoLDA0ODxAREhMUFRYX"
        return-object v0
      .end method`);
  });

  test.each([
    ["a.apk", "classes2.dex", "classes.dex"],
    ["a.aab", "feature/dex/classes.dex", "base/dex/classes.dex"],
  ])("in %s, past a damaged one", (archive, user, names) => {
    expect(
      check({ [archive]: zipOf({ [user]: dex.user, "classes3.dex": dex.user.subarray(0, 200), [names]: dex.names }) }),
    ).toMatchObject({
      findings: [`${archive}!/${user} constant-key`],
      problems: [`cannot read ${archive}!/classes3.dex: it is truncated (200 of ${dex.user.length} bytes)`],
    });
  });

  test("among loose files", () => {
    expect(check({ "a.dex": "", "b.dex": dex.user, "c.dex": dex.names })).toMatchObject({
      findings: ["b.dex constant-key"],
      problems: ["cannot read a.dex: it is not a DEX file"],
    });
    expect(check({ "b.dex": dex.user }).findings).toEqual([]);
  });
});
