import { expect, test } from "vitest";
import { GAP_MESSAGES } from "../../src/checking/notices.js";
import { tally } from "../../src/checking/tally.js";
import { sarifOf } from "../../src/cli/check/sarif.js";
import { renderResult } from "../../src/cli/check/text.js";
import { renderCheck } from "../../src/cli/mcp/render-check.js";
import { Root } from "../../src/cli/mcp/root.js";
import { Tools } from "../../src/cli/mcp/tools.js";
import { createEngine } from "../../src/node/create-engine.js";
import { scratchFolder } from "../support/scratch.js";

const resultWith = (notice) => ({ ...tally([{ notices: [notice], counts: { checkedFiles: 1 } }]), root: "/project" });
const notificationsOf = (result) => sarifOf(result).runs[0].invocations[0].toolExecutionNotifications;

test.each(Object.entries(GAP_MESSAGES))("every format reports a gap of %s", (cause, message) => {
  const result = resultWith({ cause, path: "A.java", line: 3, message });
  for (const lines of [renderResult(result), renderCheck(result)]) {
    expect(lines).toContain("No findings in 1 Java file, but 1 place could not be checked in full.");
    expect(lines.find((line) => line.includes("A.java:3"))).toContain(message);
  }
  expect(notificationsOf(result)).toMatchObject([
    { level: "warning", descriptor: { id: cause }, message: { text: message } },
  ]);
});

test.each([
  ["A.class", "Damaged. [a.jar!/A.class]"],
  ["{0}.class", "Damaged. [a.jar!/{{0}}.class]"],
  ["[here](https://example.com)", String.raw`Damaged. \[a.jar!/\[here\](https://example.com)\]`],
  [String.raw`\](https://example.com)`, String.raw`Damaged. \[a.jar!/\\\](https://example.com)\]`],
])("in a SARIF message the entry %s is neither a link nor a placeholder", (entry, text) => {
  const result = resultWith({ cause: "unreadable", path: "a.jar", entry, message: "Damaged." });
  expect(notificationsOf(result)[0].message.text).toBe(text);
});

test("no suggestion or path repeats a secret from a condition or an algorithm's name", async () => {
  const text = `import javax.crypto.*; import javax.crypto.spec.*;
    class Signer { void sign(String pin, long code, byte[] bytes) throws Exception {
      Mac mac = Mac.getInstance("hunter2");
      if (pin.equals("hunter3") && code == 987654321L) mac.update("hunter4".getBytes());
      switch (pin) { case "hunter5": mac.reset(); }
      mac.init(new SecretKeySpec(bytes, ));
    } }`;
  const engine = await createEngine();
  const tools = new Tools(new Root(scratchFolder({})), engine, engine);
  const answers = ["(bytes, ", "mac.init("].map((after) => tools.explain({ text, after, top: 20 }).join("\n")).join();
  expect(answers).toContain("[when ");
  expect(answers).toContain("Mac.getInstance(");
  expect(answers).not.toMatch(/hunter|987654321/);
});
