import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { faultsIn, openCode } from "../../../scripts/benchmarks/compiled-code.js";
import { ClassFileMember } from "../../../src/frontends/classfile/class-file.js";
import { DefUse } from "../../../src/ir/def-use.js";
import { printBody } from "../../../src/ir/print.js";
import { isCryptoClass } from "../../../src/platform/crypto-apis.js";
import { memoized } from "../../../src/platform/memoize.js";
import { compiled, firstInputsIn, programOf, types } from "../../support/front-ends.js";
import { testOnJdk } from "../../support/jdk.js";
import { programsOf } from "../../support/same-programs.js";
import { scratchFolder } from "../../support/scratch.js";

vi.setConfig({ testTimeout: 120_000 });

const PROGRAMS = programsOf({
  lazy: `static String name() { return "MD5"; }
  static void unrelated() { System.out.println(); }
  static void hash() throws Exception { MessageDigest.getInstance(name()); }`,
  places: `static final SecureRandom RANDOM = new SecureRandom();
  Supplier<byte[]> later(MessageDigest digest) {
    return () ->
      digest.digest();
  }
  static class Dice extends SecureRandom {}
  int roll(Dice dice) { return dice.nextInt(6); }
  HostnameVerifier verifier() { return (host, session) -> true; }`,
  order: `static void pair(int first, int second) {}
  static void run(int count, int[] slots) {
    pair(count++, count);
    slots[count] = count = 7;
  }`,
  sparing: `static class Own extends SecureRandom { @Override public int nextInt() { return 4; } }
  static int overridden(Own own) { return own.nextInt(); }
  private String name;
  void set() { name = "MD5"; hash("SHA-1"); }
  String read() { return name; }
  void namesake() { hash(1); }
  void hash(int count) {}
  void hash(String given) {}`,
  joined: `void run(String name) throws Exception { Cipher.getInstance(name + "/" + "ECB"); }`,
  first: `static String name() { return "MD5"; }
  void run() throws Exception { MessageDigest.getInstance(name()); }`,
});
const cache = new Map();
const filesOf = (name) =>
  [...memoized(cache, "", () => compiled(PROGRAMS, "--release", "17", "-g"))].filter(([path]) => path.startsWith(name));

testOnJdk("only the methods that a search enters are decoded", () => {
  const decode = vi.spyOn(ClassFileMember.prototype, "decode");
  const program = programOf(filesOf("lazy"));
  const decoded = () => decode.mock.contexts.map(({ name }) => name);
  expect([...program.bodiesCalling(isCryptoClass)].map(({ name }) => name)).toEqual(["hash"]);
  expect(decoded()).toEqual(["hash"]);
  expect(firstInputsIn(program)).toEqual(['"MD5"']);
  expect(decoded()).toEqual(["hash", "name"]);
  decode.mockRestore();
});

testOnJdk("a search lowers no caller of an override or of an overload, and no reader where it wants setters", () => {
  const program = programOf(filesOf("sparing"));
  const namesOf = (bodies) => Array.from(bodies, ({ name }) => name);
  const { methods, fields } = program.findClass("sparing.A");
  const hash = methods.find(({ descriptor }) => descriptor === "(Ljava/lang/String;)V");
  expect(namesOf(program.bodiesCalling(isCryptoClass))).toEqual(["<init>"]);
  expect(namesOf(program.bodiesUsing(hash, 6).items)).toEqual(["set"]);
  expect(namesOf(program.bodiesUsing(fields[0], 6).setters)).toEqual(["set"]);
  expect(namesOf(program.bodiesUsing(fields[0], 6).items)).toEqual(["set", "read"]);
  const isOwn = (owner) => owner === "sparing.A$Own";
  expect(["nextInt", "nextLong"].map((wanted) => program.mayCall((_, name) => name === wanted, isOwn))).toEqual([
    true,
    false,
  ]);
});

testOnJdk("a call's place is the method that the class file has it in", () => {
  const program = programOf(filesOf("places"));
  const places = [...program.bodiesCalling(isCryptoClass)].flatMap((body) =>
    DefUse.of(body).calls.map(({ name, position }) => {
      const { entry, methodName, sourceFile, line } = program.placeOf(body, position);
      return `${name} in ${body.role} ${body.name}: ${entry} ${methodName} ${sourceFile}:${line}`;
    }),
  );
  expect(places.sort()).toEqual([
    "<init> in constructor <init>: places/A$Dice.class <init> A.java:8",
    "<init> in field RANDOM: places/A.class <clinit> A.java:3",
    "digest in lambda later: places/A.class lambda$later$0 A.java:6",
    "nextInt in method roll: places/A.class roll A.java:9",
  ]);
});

testOnJdk("bodies are found by their name and by their lambdas, and a file by its words", () => {
  const program = programOf(filesOf("places"));
  const listed = (bodies) => Array.from(bodies, ({ role, name }) => `${role} ${name}`);
  const isVerifier = (name) => name.endsWith("HostnameVerifier");
  expect(listed(program.bodiesNamed(new Set(["roll"])))).toEqual(["method roll"]);
  expect(listed(program.bodiesWithLambdas(isVerifier))).toEqual(["method verifier", "lambda verifier"]);
  expect(listed(program.bodiesWithLambdas(isVerifier, () => false))).toEqual([]);
  const dice = program.findClass("places.A$Dice");
  expect(["MessageDigest", "Mac"].map((word) => program.mentions(dice, word))).toEqual([true, false]);
});

testOnJdk("a value on the stack is not changed by a later assignment to its variable", () => {
  const program = programOf(filesOf("order"));
  const run = program.findClass("order.A").methods.find(({ name }) => name === "run");
  expect(printBody(program.bodyOf(run)).split("\n")).toEqual(
    [
      "method run(count, slots)",
      "0: entry",
      "1: $2: int = copy count",
      "2: $3: int = compute + count, 1",
      "3: count: int = copy $3",
      "4: call A.pair $2, count",
      "5: $4: int = copy count",
      "6: count: int = copy 7",
      "7: store slots, $4, 7",
      "8: return ",
    ].map((line) => line.trim()),
  );
});

testOnJdk("constants that javac joins are one, though source has a standard name among them", () => {
  expect(firstInputsIn(programOf(filesOf("joined")))).toEqual(["<string> or <unknown String>"]);
});

testOnJdk("a second class of one name is analysed too, with its own methods", () => {
  const [[path, bytes]] = filesOf("first");
  const changed = Buffer.from(Buffer.from(bytes).toString("latin1").replace("MD5", "MD2"), "latin1");
  const program = programOf([
    [path, bytes],
    ["copy.class", changed],
  ]);
  expect(firstInputsIn(program)).toEqual(['"MD5"', '"MD2"']);
  expect(program.findClass("first.A").compiled.entry).toBe(path);
  const contents = [...program.classes, ...programOf([["other.class", bytes]]).classes].map(program.contentOf);
  expect(contents.map((content) => content === contents[0])).toEqual([true, false, true]);
});

testOnJdk("the JDK's own providers lower to sound bodies", () => {
  const settings = spawnSync("java", ["-XshowSettings:properties", "-version"], { encoding: "utf8" }).stderr;
  const home = /java\.home = (.*)/.exec(settings)[1];
  const folder = scratchFolder();
  const pattern = "regex:/java.base/(com/sun/crypto|java/util/concurrent/locks)/.*";
  execFileSync(join(home, "bin", "jimage"), [
    "extract",
    "--dir",
    folder,
    "--include",
    pattern,
    join(home, "lib", "modules"),
  ]);
  const { program, problems } = openCode(folder, types.platform);
  const bodies = program.classes.flatMap((declaration) => program.bodiesIn(declaration));
  expect(bodies.length).toBeGreaterThan(1000);
  expect([...problems, ...program.skipped, ...bodies.flatMap(faultsIn)]).toEqual([]);
});
