import fc from "fast-check";
import { expect, it } from "vitest";
import { outlineOf } from "../../../src/frontends/java/outline.js";
import { JavaParser } from "../../../src/frontends/java/parser.js";
import { loadAsset } from "../../../src/node/assets.js";
import { SAMPLE, SEEDED, scrapHeap } from "./text-samples.js";

const parser = await JavaParser.create(loadAsset);

function descendants(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

it("keeps fields, keywords and operators, and leaves out punctuation and comments", () => {
  const { root, errors } = parser.parseFragment("block", '{ /* 🔑 */ return é.f("🔑", a + 1); }');
  expect(errors).toBe(0);
  const [keyword, call] = root.children[0].children;
  expect([keyword.type, keyword.isNamed, call.field("object").text]).toEqual(["return", false, "é"]);
  expect(call.field("arguments").children.map((node) => node.text)).toEqual(['"🔑"', "a + 1"]);
  expect(call.field("arguments").children[1].field("operator").text).toBe("+");
});

it.each([
  ["block", "{ this(1); }", "constructor_body"],
  ["initializer", "a", "identifier"],
  ["initializer", "{ 1, 2 }", "array_initializer"],
  ["arguments", "(1, 2)", "argument_list"],
])("roots the %s %s at a %s that spans it", (kind, text, type) => {
  const { root, errors } = parser.parseFragment(kind, text);
  expect({ ...root, children: [], errors }).toMatchObject({
    type,
    source: text,
    start: 0,
    end: text.length,
    errors: 0,
  });
});

it.each([
  "check(size); super(size);",
  "switch (o) { case Pair(int a, var _) when a > 0 -> {} case A _, B _ -> {} case null, default -> {} }",
  "if (o instanceof Box<T>(Pair(_, int b))) f((_, _) -> b);",
  "int \\u00e9 = 1;",
  "// a comment that a lone CR ends\r a();",
])("parses %s", (code) => {
  expect(parser.parseFragment("block", `{ ${code} }`).errors).toBe(0);
});

it("parses a compact source file and an empty one", () => {
  for (const text of ["import module java.base; int n = 1; void main() {}", ""]) {
    expect(parser.parseSkeleton(outlineOf(text).skeleton)).toMatchObject({ root: { type: "program" }, errors: 0 });
  }
});

it("has a node at each stand-in of a skeleton", () => {
  const { skeleton, fragments } = outlineOf(SAMPLE);
  const { root, errors } = parser.parseSkeleton(skeleton);
  expect(errors).toBe(0);
  const starts = descendants(root).map((node) => node.start);
  expect(starts).toEqual(expect.arrayContaining(fragments.map((fragment) => fragment.skeletonStart)));
});

it("counts a missing token as an error, and leaves it out", () => {
  const { root, errors } = parser.parseFragment("block", "{ a() }");
  expect(errors).toBe(1);
  expect(descendants(root).filter((node) => node.start === node.end)).toEqual([]);
});

it("puts what it recovers from hopeless text under an error", () => {
  const { root } = parser.parseFragment("block", "{ a(); } b(); }");
  expect(root.type).toBe("ERROR");
  expect(descendants(root).map((node) => node.text)).toContain("a()");
});

it("converts a tree that is 20,000 deep", () => {
  const { root, errors } = parser.parseFragment("initializer", `${"a + ".repeat(20_000)}a`);
  expect([errors, descendants(root).length]).toEqual([0, 60_001]);
});

it("caches by kind and text, within a bound", () => {
  const first = parser.parseFragment("arguments", "(a)");
  expect(parser.parseFragment("arguments", "(a)")).toBe(first);
  expect(parser.parseFragment("initializer", "(a)").root.type).toBe("parenthesized_expression");
  for (const name of "abcd") parser.parseFragment("initializer", `${name} /*${" ".repeat(1_100_000)}*/`);
  expect(parser.parseFragment("arguments", "(a)")).not.toBe(first);
});

it("keeps every node within any text", () => {
  fc.assert(
    fc.property(fc.constantFrom("block", "initializer", "arguments"), scrapHeap, (kind, text) => {
      const nodes = descendants(parser.parseFragment(kind, text).root);
      expect(nodes.filter(({ start, end }) => start < 0 || end < start || end > text.length)).toEqual([]);
    }),
    SEEDED,
  );
});
