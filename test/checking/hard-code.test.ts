import { expect, test } from "vitest";
import { workspaceOf } from "../support/java.js";

const [TERMS, LEVELS] = [10_000, 2000];
const WEAK = 'MessageDigest.getInstance("MD5");';
const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("");

function reportOn(statements, members = "") {
  const { workspace, path } = workspaceOf(`${members} void f(int i, boolean t) throws Exception { ${statements} }`);
  const steps = workspace.check(path);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return [...step.value.findings.map(({ rule }) => rule), ...step.value.gaps.map(({ cause }) => cause)];
}

test.each([
  ["a concatenation", `MessageDigest.getInstance("M"${' + ""'.repeat(TERMS)} + "D5");`],
  ["a condition", `if (t${" && t".repeat(TERMS)}) ${WEAK}`],
  ["a chain of calls", `new StringBuilder()${".append(i)".repeat(TERMS)}; ${WEAK}`],
  ["a chain of fields", `Object last = this${".next".repeat(TERMS)}; ${WEAK}`, "A next;"],
  ["a switch", `switch (i) { ${times(TERMS, (key) => `case ${key}: i++; break;`)} } ${WEAK}`],
  ["a chain of else if", `${times(LEVELS, (key) => `if (i == ${key}) i++; else `)} ${WEAK}`],
  ["a type", `${"List<".repeat(LEVELS)}String${">".repeat(LEVELS)} lists = null; ${WEAK}`],
  [
    "a cycle of calls",
    "MessageDigest.getInstance(p(i));",
    'String p(int i) { return i > 0 ? q(i) : "MD5"; } String q(int i) { return p(i - 1); }',
  ],
  [
    "a cycle of inheritance",
    "MessageDigest.getInstance(new B().name());",
    'class B extends C {} class C extends B { String name() { return "MD5"; } }',
  ],
])("a finding is not lost in %s", (_, statements, members) => {
  expect(reportOn(statements, members)).toEqual(["broken-hash"]);
});

test.each([
  ["{", "}"],
  ["if (t) {", "}"],
  ["try {", "} catch (Exception e) {}"],
  ["Gone.run(() -> {", "});"],
  ["new Object() { void g() throws Exception {", "} };"],
])("deep nesting of `%s` is refused as such, and moderate nesting is checked", (opener, closer) => {
  const nested = (levels) => opener.repeat(levels) + WEAK + closer.repeat(levels);
  expect(reportOn(nested(LEVELS))).toEqual(["size"]);
  expect(reportOn(nested(100))).toEqual(["broken-hash"]);
});
