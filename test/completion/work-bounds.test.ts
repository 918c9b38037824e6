import { expect, test } from "vitest";
import { Engine } from "../../src/completion/engine.js";
import { loadAsset } from "../../src/node/assets.js";
import { completeIn } from "../support/engine.js";
import { findingsIn, IMPORTS, receiverSourcesAt, situationOf } from "../support/java.js";

const filler = (count) => "System.out.println(1);\n".repeat(count);
const method = (parameters, code) =>
  `${IMPORTS}class A { byte[] encrypt(${parameters}) throws Exception {\n${code}\n} }`;
const textsAfter = (count, code) =>
  completeIn({ "A.java": method("SecretKey key, byte[] data", filler(count) + code) }).texts;

test.each(['Cipher.getInstance("$0");', 'Cipher c = Cipher.getInstance("AES/GCM/NoPadding"); c.init($0);'])(
  "in a very long method a list keeps only its head (%#)",
  (code) => {
    const [whole, cut] = [textsAfter(20, code), textsAfter(1000, code)];
    expect(whole.length).toBeGreaterThan(1);
    expect(cut).toEqual(whole.slice(0, 1));
  },
);

test("the suggestion that is left is still vetted", () => {
  const code = `${filler(1000)}byte[] raw = new byte[16]; new SecretKeySpec(ra$0, "AES");`;
  const drawn = code.replace("new byte[16]", "SecureRandom.getSeed(16)");
  expect(completeIn({ "A.java": method("", drawn) }).texts).toEqual(["raw"]);
  expect(completeIn({ "A.java": method("", code) }).texts).not.toContain("raw");
});

test("verdicts that are kept count as work, so asking again gives no longer list", async () => {
  const engine = await Engine.create({ loadAsset });
  const text = method("SecretKey key", `${filler(1000)}Cipher.getInstance("");`);
  engine.setFile("A.java", text);
  const ask = () => engine.complete("A.java", text.indexOf('""') + 1).suggestions;
  expect([ask(), ask(), ask()].map(({ length }) => length)).toEqual([1, 1, 1]);
});

test("a flow is given up in a very long method", () => {
  const code = 'Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");\n$0';
  expect(textsAfter(20, code)).toHaveLength(1);
  expect(textsAfter(5000, code)).toEqual([]);
});

test("the slice at a cursor reads no more callers once those that it has read are long", () => {
  const sourcesAfter = (count) =>
    receiverSourcesAt(`void f(Mac m) { m.$0 }
      void first(Mac m) { ${filler(count)} m.reset(); f(m); }
      void second(Mac m) { m.init(null); f(m); }`);
  expect(sourcesAfter(20)).toEqual(["Mac.init", "Mac.reset"]);
  expect(sourcesAfter(300)).toEqual(["Mac.reset"]);
});

test("a finding reads them all", () => {
  const findings = findingsIn(`void f(String name) { Cipher.getInstance(name); }
    void first() { ${filler(300)} f("AES/GCM/NoPadding"); }
    void second() { f("DES/CBC/PKCS5Padding"); }`);
  expect(findings.map(({ rule }) => rule)).toContain("broken-cipher");
});

test.each([
  ["n = 1;", true],
  ["this.n += 1;", true],
  ["n >>>= 1;", true],
  ["(n) /* why */ = 1;", true],
  ["n // why\n = 1;", true],
  [`n${" ".repeat(500)}= 1;`, true],
  ["n--;", true],
  ["++self().n;", true],
  ["Runnable r = () -> n = 1;", true],
  ["if (n == 1 || n <= 2) self();", false],
  ["int m = n + 1; self();", false],
])("a method is lowered for a field's stores only if it may have one (%#)", (code, isSetter) => {
  const { cursor, slice } = situationOf(`int n; A self() { return this; } void g() { ${code} } void f(Mac m) { m.$0 }`);
  const { setters } = slice.flow.calls.usersOf(cursor.body.owner.fields[0]);
  expect(setters.map(({ stores }) => stores)).toEqual(isSetter ? [true] : []);
});

test("far into a method, code counts as live whatever its condition", () => {
  const dead = 'int level = 1; if (level > 2) Cipher.getInstance("DES/CBC/PKCS5Padding");';
  const rulesAfter = (count) => findingsIn(`void f() { ${filler(count)}${dead} }`).map(({ rule }) => rule);
  expect(rulesAfter(20)).toEqual([]);
  expect(rulesAfter(4000)).toContain("broken-cipher");
});
