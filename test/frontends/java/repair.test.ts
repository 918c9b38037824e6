import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { damageCall } from "../../../src/frontends/java/damage.js";
import { outlineOf } from "../../../src/frontends/java/outline.js";
import { JavaParser } from "../../../src/frontends/java/parser.js";
import { repairAtCursor } from "../../../src/frontends/java/repair.js";
import { HOLE_NAME } from "../../../src/frontends/java/syntax.js";
import { loadAsset } from "../../../src/node/assets.js";
import { CALLS, editedSample, SAMPLE, SEEDED } from "./text-samples.js";

const parser = await JavaParser.create(loadAsset);

const repair = (marked) => repairAtCursor(parser, marked.replace("$0", ""), marked.indexOf("$0"));
const inMethod = (code) => `class A {\n  void f() {\n    ${code.replaceAll("\n", "\n    ")}\n  }\n  int last;\n}\n`;
const squeezed = (text) => text.replace(/\s+/g, "");
const lineCount = (text) => text.split(/\r\n?|\n/).length;

function parsed({ view: { text, outline }, fragmentIndex }) {
  const { kind, start, end } = outline.fragments[fragmentIndex];
  return parser.parseFragment(kind, text.slice(start, end));
}

function check(marked, expected) {
  const result = repair(marked);
  expect(squeezed(result.view.text.replace(HOLE_NAME, "H"))).toBe(squeezed(expected));
  expect(parsed(result).errors).toBe(0);
  expect(lineCount(result.view.text)).toBe(lineCount(marked));
}

describe("within a method", () => {
  it.each([
    ["c.$0\nnext();", "c.H(); next();"],
    ["c.$0 // note\n(a).b();", "c.H(); // note\n(a).b();"],
    ["c.$0\n++i;", "c.H(); ++i;"],
    ["c.$0\n{ a(); }", "c.H(); { a(); }"],
    ["c.do$0\nfoo(x);", "c.H(); foo(x);"],
    ["c.$0 y.bar();", "c.H(); y.bar();"],
    ["c.$0\n  .b();", "c.H().b();"],
    ["c. /* why */\n  $0", "c. /* why */ H();"],
    ["A.<B, C<D>>$0", "A.<B, C<D>>H();"],
    ['"text".$0', '"text".H();'],
    ["foo(c.$0, y);", "foo(c.H(), y);"],
    ["foo(c.$0\n  y);", "foo(c.H(), y);"],
    ["foo(c.$0, );", "foo(c.H(), 0);"],
    ["foo(c.$0\nnext();", "foo(c.H()); next();"],
    ["foo(c.$0)\nnext();", "foo(c.H()); next();"],
    ["foo(bar(c.$0);\nnext();", "foo(bar(c.H())); next();"],
    ["c.up$0(a,\nnext();", "c.H(a, 0); next();"],
    ["c.up$0(a)\nnext();", "c.H(a); next();"],
    ["x = md.$0[0];", "x = md.H()[0];"],
    ["x = c.$0 + 3;", "x = c.H() + 3;"],
    ["x = a ? c.$0;", "x = a ? c.H() : 0;"],
    ["this.$0 += 1;", "this.H().$ += 1;"],
    ["int[] a = { c.$0\nnext();", "int[] a = { c.H() }; next();"],
    ["if (s.$0) { a(); }", "if (s.H()) { a(); }"],
    ["if (s.$0 { a(); }", "if (s.H()) { a(); }"],
    ["if (s.$0)\nnext();", "if (s.H()) {} next();"],
    ["if (s.$0)\n  body();", "if (s.H()) body();"],
    ["if (a) c.$0 else b();", "if (a) c.H(); else b();"],
    ["if (a) {\n  c.$0\n  b();\nnext();", "if (a) { c.H(); b(); } next();"],
    ["for (int i = c.$0 i < n; i++) a();", "for (int i = c.H(); i < n; i++) a();"],
    ["for (int i = c.$0", "for (int i = c.H();;) {}"],
    ["for (B b : c.$0", "for (B b : c.H()) {}"],
    ["try (In in = c.$0) { a(); }", "try (In in = c.H()) { a(); }"],
    ["try (this.$0) { a(); }", "try (this.H().$) { a(); }"],
    ["try { c.$0 }\nnext();", "try { c.H(); } finally {} next();"],
    ["do { c.$0 }\nnext();", "do { c.H(); } while (true); next();"],
    ["switch (a) { case 1 -> {} case B.$0 }", "switch (a) { case 1 -> {} case B.H() -> {} }"],
    ["x = switch (a) { case 1 -> c.$0", "x = switch (a) { case 1 -> c.H(); };"],
    ["run(() -> { c.$0 )\nnext();", "run(() -> { c.H(); }); next();"],
    ["run(new R() { void g() { c.$0", "run(new R() { void g() { c.H(); } });"],
    ["c.$0 # junk\nnext();", "c.H(); next();"],
    ["if (a) {\n  c.$0\n  # junk\n}\nnext();", "if (a) { c.H(); } next();"],
  ])("%j", (code, expected) => check(inMethod(code), inMethod(expected)));

  it.each(["int a = ;", "a()", "a(b;", "int # a;", "if (a) { b(; }"])("survives the earlier error in %j", (error) => {
    const result = repair(inMethod(`${error}\nCipher c = make();\nc.$0\nnext();`));
    const statements = parsed(result).root.named.map((statement) => statement.text);
    expect(statements.slice(-2)).toEqual([`c.${HOLE_NAME}();`, "next();"]);
  });
});

it.each([
  ["class A {\n  B b = B.$0\n  C c;\n}", "class A { B b = B.H(); C c; }"],
  ["class A { B b = f(B.get$0 private C c; }", "class A { B b = f(B.H()); private C c; }"],
  ["class A { B b = B.$0 void f() {} }", "class A { B b = B.H(); void f() {} }"],
  ["interface A {\n  B b = B.$0\n  void f();\n}", "interface A { B b = B.H(); void f(); }"],
  ["enum E {\n  A(f(B.$0,\n  C(1)\n}", "enum E { A(f(B.H())), C(1) }"],
  ["class A {\n  void f() {\n    c.up$0\n  A() {}\n}", "class A { void f() { c.H(); } A() {} }"],
  ["void main() {\n  c.$0", "void main() { c.H(); }"],
])("resumes after the member in %j", check);

it("describes the name under the cursor", () => {
  const marked = inMethod("c.upd$0ate (a);");
  const nameStart = marked.indexOf("upd");
  expect(repair(marked)).toMatchObject({ nameStart, nameEnd: nameStart + 6, prefix: "upd", hasArguments: true });
  expect(repair(inMethod("c.$0\n(a).b();"))).toMatchObject({ prefix: "", hasArguments: false });
});

it.each([
  ...[
    "// c.$0",
    "c. // $0",
    "c./* $0 */",
    's = "c.$0";',
    's = "c.$0',
    's = """\nc.$0\n""";',
    "x = 1.$0",
    "c$0",
    "c.a $0",
    "c.a()$0",
    "x = int.$0",
    "x = B[].$0",
    "x = new java.util.$0",
    "try {} catch (java.$0",
    "class L { void g(B...$0) {} }",
  ].map(inMethod),
  "import javax.crypto.$0\nclass A { void f() {} }",
  "class A { int a = 1; java.util.$0 }",
  "$0",
])("has no place for a call in %j", (marked) => {
  expect(repair(marked)).toBeUndefined();
});

describe("at every call of the sample", () => {
  const outline = outlineOf(SAMPLE);

  it.each(["typing", "editing", "masked"])("one parse repairs %s, and the skeleton is the intact file's", (state) => {
    for (const call of CALLS) {
      const parse = vi.spyOn(parser, "parseFragment");
      const result = repairAtCursor(parser, damageCall(SAMPLE, outline, call, state), call);
      expect(parse, SAMPLE.slice(call - 20, call)).toHaveBeenCalledOnce();
      parse.mockRestore();
      expect(result.view.outline).toEqual({ ...outlineOf(result.view.text), skeleton: outline.skeleton });
    }
  });

  it("masking loses only the name, and editing loses nothing more than it deleted", () => {
    for (const call of CALLS) {
      const masked = damageCall(SAMPLE, outline, call, "masked");
      expect(repairAtCursor(parser, masked, call).view.text.replace(HOLE_NAME, "")).toBe(masked);
      const edited = damageCall(SAMPLE, outline, call, "editing");
      expect(repairAtCursor(parser, edited, call).view.text.endsWith(edited.slice(call))).toBe(true);
    }
  });

  it("the code is the same with an editor's closers, without them, and when the file ends", () => {
    for (const call of CALLS) {
      const { end } = outline.fragments.find((fragment) => fragment.end > call);
      const buffers = [SAMPLE.slice(0, call) + SAMPLE.slice(end), SAMPLE.slice(0, call)];
      const code = (buffer) => squeezed(parsed(repairAtCursor(parser, buffer, call)).root.text);
      for (const buffer of buffers) expect(code(buffer)).toBe(code(damageCall(SAMPLE, outline, call, "typing")));
    }
  });

  it("line endings and a byte order mark make no difference", () => {
    const states = fc.constantFrom("typing", "editing", "masked");
    fc.assert(
      fc.property(fc.constantFrom(...CALLS), states, fc.constantFrom("\r\n", "\r"), (call, state, lineBreak) => {
        const buffer = damageCall(SAMPLE, outline, call, state);
        const marked = `${buffer.slice(0, call)}$0${buffer.slice(call)}`;
        const convert = (text) => `\ufeff${text.replaceAll("\n", lineBreak)}`;
        expect(repair(convert(marked)).view.text).toBe(convert(repair(marked).view.text));
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });
});

it("keeps the text before the hole, the lines and the other fragments, after any edit", () => {
  fc.assert(
    fc.property(editedSample, fc.nat(), (text, choice) => {
      const dots = [...text.matchAll(/\./g)];
      const result = repairAtCursor(parser, text, (dots[choice % dots.length]?.index ?? -1) + 1);
      fc.pre(result !== undefined);
      expect(result.view.text.startsWith(text.slice(0, result.nameStart) + HOLE_NAME)).toBe(true);
      expect(lineCount(result.view.text)).toBe(lineCount(text));
      const others = (whole, { fragments }) =>
        fragments.toSpliced(result.fragmentIndex, 1).map(({ start, end }) => whole.slice(start, end));
      expect(others(result.view.text, result.view.outline)).toEqual(others(text, outlineOf(text)));
    }),
    SEEDED,
  );
});

it("closes 5,000 open blocks", () => {
  expect(parsed(repair(`class A { void f() ${"{".repeat(5000)} c.$0`)).errors).toBe(0);
});
