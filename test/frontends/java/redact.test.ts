import fc from "fast-check";
import { expect, it } from "vitest";
import { RedactedFile } from "../../../src/frontends/java/redact.js";
import { Source } from "../../../src/frontends/java/text/source.js";
import { editedSample, SEEDED } from "./text-samples.js";

const keepsAes = (value) => value === "AES";
const redactedLine = (text, line, keepsString) =>
  new RedactedFile(new Source(text), { keepsString, keepsNumber: () => true }).line(line).text;
const redact = (text) => text.split(/\r\n?|\n/).map((_, index) => redactedLine(text, index + 1, keepsAes));

it.each([
  ['\t key = spec("hunter2", "AES"); // was "hunter1"', 'key = spec("…", "AES");'],
  ["f(a,/* hunter2 */b, 'x', '\\'');", "f(a, b, '…', '…');"],
  ['s = "hunter\\"2', 's = "…"'],
  ["byte[] k = { 1, (byte) 0xff, -3 }; init(256);", "byte[] k = { …, (byte) …, -… }; init(256);"],
  ["f(new int[][] { { 1 }, { 2 } }, 3);", "f(new int[][] { { … }, { … } }, 3);"],
  ["k[0] = 7; k[1] ^= f(8); k[2] <<= 9; n = 16;", "k[0] = …; k[1] ^= f(…); k[2] <<= …; n = 16;"],
  ["byte k[] = new byte[16]; if (k[0] >= 2) { f(3); }", "byte k[] = new byte[16]; if (k[0] >= 2) { f(3); }"],
  ["f(1_000_000, 1_000_001L, 0xDEADBEEF, 0xff, 1e+7, 2.5f, 07777777);", "f(1_000_000, …, …, 0xff, …, 2.5f, …);"],
  ["caf\u0007é\u202e\u009b();", "caf é();"],
])("%s", (line, shown) => {
  expect(redact(line)).toEqual([shown]);
});

it.each(["\n", "\r\n", "\r"])("masks what spans lines that end in %j", (lineBreak) => {
  const lines = ["\ufeffbyte[] k = {", "  1, 2,", '}; s = """', "  hunter2", '  """; /*', "hunter2", "*/ f(3);"];
  expect(redact(lines.join(lineBreak))).toEqual(["byte[] k = {", "…, …,", '}; s = "…"', '"…"', '"…";', "", "f(3);"]);
});

it("shows a text block that is accepted", () => {
  expect(redact('f("""\n  AES""");')).toEqual(['f("""', 'AES""");']);
});

it("cuts a long line between characters", () => {
  expect(redact("𝒳".repeat(200))).toEqual([`${"𝒳".repeat(79)}…`]);
});

it("gives nothing for a line that does not exist", () => {
  expect([0, 2].map((line) => redactedLine("a();", line, keepsAes))).toEqual(["", ""]);
});

it("gives one short printable line for any text", () => {
  fc.assert(
    fc.property(editedSample, fc.integer({ min: 1, max: 90 }), (text, line) => {
      expect(redactedLine(text, line, () => true)).toMatch(/^\P{Cc}{0,160}$/u);
    }),
    SEEDED,
  );
});

it("marks a span where it lands in the masked line", () => {
  const text = 'a();\n  f("hunter2",  g(7), 8);';
  const file = new RedactedFile(new Source(text), { keepsString: keepsAes, keepsNumber: () => false });
  const { text: line, markStart, markEnd } = file.line(2, { start: text.indexOf("g"), end: text.indexOf(", 8") });
  expect([line, line.slice(markStart, markEnd)]).toEqual(['f("…", g(…), …);', "g(…)"]);
});
