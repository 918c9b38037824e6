import fc from "fast-check";
import { expect, test } from "vitest";
import { JavaParser } from "../../../src/frontends/java/parser.js";
import { changeOf, reparsed } from "../../../src/frontends/java/reparse.js";
import { loadAsset } from "../../../src/node/assets.js";

const parser = await JavaParser.create(loadAsset);
const BLOCK = `{
  int count = 0; // counts
  if (a) b(); else { c(); d(() -> { e(); }); }
  try { f("}"); } catch (E x) { g(); }
  switch (h) { case 1: { i(); } default: j(); }
  do { k(); } while (l);
  m = new N() { void o() { p(); } };
}`;
const INSERTED = [
  "",
  "q();",
  "{",
  "}",
  "{ }",
  "else r;",
  "finally { }",
  "//",
  "/*",
  "*/",
  '"',
  ".s()",
  "\n",
  "if (t) ",
];

const clean = (text) => {
  const { root, errors } = parser.parseFragment("block", text);
  return errors === 0 ? root : undefined;
};
const shapeOf = (node) =>
  node && [node.type, node.fieldName, node.start, node.end, node.text, node.children.map(shapeOf)];

test("a block that is parsed only where it changed has the tree that parsing all of it gives", () => {
  let spared = 0;
  const edit = [fc.nat(BLOCK.length), fc.nat(12), fc.constantFrom(...INSERTED, "this();"), fc.boolean()] as const;
  const property = fc.property(...edit, (start, length, inserted, replaces) => {
    const text = BLOCK.slice(0, start) + inserted + BLOCK.slice(start + (replaces ? length : 0));
    const root = reparsed(changeOf(clean(BLOCK), text), text, clean);
    if (root) expect(shapeOf(root), text).toEqual(shapeOf(clean(text)));
    spared += Number(root !== undefined);
  });
  fc.assert(property, { seed: 5, numRuns: 4000 });
  expect(spared).toBeGreaterThan(500);
});

test("only the statement that changed is parsed", () => {
  const text = BLOCK.replace("e();", "e().z();");
  const asked = [];
  reparsed(changeOf(clean(BLOCK), text), text, (block) => asked.push(block) && clean(block));
  expect(asked).toEqual(["{ e().z(); }"]);
});
