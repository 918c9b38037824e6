import { expect, test } from "vitest";
import { memberFilterFor } from "../../src/checking/triggers.js";
import { SourceFile } from "../../src/frontends/java/source-file.js";
import { findingsIn } from "../support/java.js";

test.each(["// URL Decode the value", "URL url = find();", "Class<?> type = URL.class;", 'String label = "URL";'])(
  "a file is not parsed for a name that is not called: %s",
  (line) => {
    expect(memberFilterFor(new SourceFile("A.java", `class A { void m() {\n${line}\n} }`))).toBeUndefined();
  },
);

test.each(["(", " (", "\n(", "\t/* where */ (", " // where\n("])("a call is found when %j follows its name", (gap) => {
  const findings = findingsIn(`void m() throws Exception { new URL${gap}"http://shop.acme.io/pay").openStream(); }`);
  expect(findings.map(({ rule }) => rule)).toEqual(["cleartext-url"]);
});
