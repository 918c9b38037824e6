import fc from "fast-check";
import { expect, test } from "vitest";
import { Tag } from "../../../src/frontends/classfile/constant-pool.js";
import { Spellings } from "../../../src/frontends/classfile/spellings.js";

function spell(spellings, text, before) {
  const bytes = Buffer.from([before, Tag.utf8, 0, text.length, ...Buffer.from(text)]);
  return spellings.at(bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length), 2);
}

test("a text is shared by the files that spell it, whatever stands before it, and by no other text", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "/"), maxLength: 9 }), { maxLength: 30 });
  const property = fc.property(texts, (all) => {
    const spellings = new Spellings();
    const found = all.map((text, index) => spell(spellings, text, index));
    expect(found.map(({ text }) => text)).toEqual(all);
    expect(found.map(({ className }) => className)).toEqual(all.map((text) => text.replaceAll("/", ".")));
    expect(new Set(found).size).toBe(new Set(all).size);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
