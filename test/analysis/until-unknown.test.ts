import { expect, test } from "vitest";
import { UNKNOWN_VALUE, untilUnknown } from "../../src/analysis/values/value.js";

const CONSTANT = { kind: "constant", exact: 1, trail: [] };

test.each([
  ["a constant", [CONSTANT], 2],
  ["perhaps a constant", [UNKNOWN_VALUE, CONSTANT], 2],
  ["a collection", [{ ...UNKNOWN_VALUE, parts: [] }], 2],
  ["surely unknown", [UNKNOWN_VALUE], 1],
])("after an operand that is %s, the next is asked for only if it can matter", (_, first, count) => {
  const asked = [];
  const inputs = untilUnknown([first, [CONSTANT]], (values) => asked[asked.push(values) - 1]);
  expect(asked).toHaveLength(count);
  expect(inputs).toEqual([first, count === 2 ? [CONSTANT] : [UNKNOWN_VALUE]]);
});
