import fc from "fast-check";
import { expect, test } from "vitest";
import { FileView } from "../../../src/frontends/java/file-view.js";
import { JavaParser } from "../../../src/frontends/java/parser.js";
import { repairAtCursor } from "../../../src/frontends/java/repair.js";
import { repairSince } from "../../../src/frontends/java/repair-member.js";
import { loadAsset } from "../../../src/node/assets.js";

const parser = await JavaParser.create(loadAsset);
const fileWith = (code) => `class B {
  int size = 1;
  void first() { size++; }
  void edited(Mac mac) {
    int count = 0;
    ${code}
  }
  void last() { size--; }
}`;

const contentOf = (repair) => {
  const { text, outline } = repair?.view ?? {};
  return {
    ...repair,
    view: { text, outline, codes: outline?.fragments.map((one) => repair.view.codeAt(one.skeletonStart)) },
  };
};

test("reading only the edited body gives the repair that reading the whole file does", () => {
  const known = new FileView(fileWith("mac.reset();"));
  const pieces = fc.constantFrom(
    "",
    "f(",
    ")",
    "{\n",
    "\n}",
    "try {\n",
    "if (a) ",
    ";\n",
    "g();\n",
    "/*",
    '"',
    "x -> {",
    "int y = ",
  );
  const some = fc.array(pieces, { maxLength: 3 }).map((list) => list.join(""));
  const property = fc.property(some, some, (before, after) => {
    const text = fileWith(`${before}mac.${after}`);
    const offset = text.indexOf("mac.") + "mac.".length;
    expect(contentOf(repairSince(parser, known, text, offset))).toEqual(
      contentOf(repairAtCursor(parser, text, offset)),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});
