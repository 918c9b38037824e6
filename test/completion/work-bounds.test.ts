import { expect, test } from "vitest";
import { Engine } from "../../src/completion/engine.js";
import { loadAsset } from "../../src/node/assets.js";
import { completeIn } from "../support/engine.js";
import { findingsIn, IMPORTS } from "../support/java.js";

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

test("far into a method, code counts as live whatever its condition", () => {
  const dead = 'int level = 1; if (level > 2) Cipher.getInstance("DES/CBC/PKCS5Padding");';
  const rulesAfter = (count) => findingsIn(`void f() { ${filler(count)}${dead} }`).map(({ rule }) => rule);
  expect(rulesAfter(20)).toEqual([]);
  expect(rulesAfter(4000)).toContain("broken-cipher");
});
