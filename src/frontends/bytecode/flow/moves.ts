import { CONSTRUCTOR } from "../../../platform/declarations.js";
import type { RegisterCode, Step } from "../register-code.js";
import type { Blocks } from "./blocks.js";
import type { Effort } from "./effort.js";
import type { Value, Values } from "./values.js";

/**
 * Makes each step read the value that moves have brought to it, and notes each value's uses. Marks the moves that
 * must stay as copies, because the variable that they read changes before their result is used, as in `f(i++)`.
 */
export function seeThroughMoves(code: RegisterCode, blocks: Blocks, values: Values, effort: Effort): void {
  const { steps, firstStackRegister = Infinity } = code;
  const { sources, results } = values;
  const movedFrom = (value: Value): Value | undefined =>
    value.step?.op === "move" && !value.isVariable ? sources[value.index]?.[0] : undefined;

  /** DEX may move a new object into a variable's register before its constructor runs. */
  const creationOf = (moved: Value): Value | undefined => {
    let value: Value | undefined = moved;
    for (; value?.step?.op === "move"; value = sources[value.index]?.[0]) effort.spend(1);
    return value?.step?.op === "new" ? value : undefined;
  };

  for (const { start, end } of blocks.ordered) {
    for (let index = start; index < end; index++) {
      const result = results[index];
      for (const source of sources[index] ?? []) {
        const carrier = source.carrier ?? source;
        if (result && !source.isVariable && movedFrom(result)) result.carrier = carrier;
        const assignments = movedFrom(carrier)?.web?.values;
        if (!assignments || assignments.length <= 1) continue;
        // Only on the stack does a value surely get to its use by the steps between the two.
        const staysOnStack =
          carrier.register >= firstStackRegister &&
          !(result && movedFrom(result) && result.register < firstStackRegister);
        effort.spend(assignments.length >> 3);
        if (
          !staysOnStack ||
          assignments.some((other) => other.step && other.index > carrier.index && other.index < index)
        )
          carrier.isSnapshot = true;
      }
    }
  }

  sources.forEach((read, index) => {
    const step = steps[index] as Step;
    const result = results[index];
    const isUse = step.op !== "move" || !result || result.web || result.isSnapshot;
    for (let slot = 0; slot < read.length; slot++) {
      const source = read[slot] as Value;
      const carrier = source.carrier ?? source;
      const isConstructed = slot === 0 && step.op === "invoke" && step.member.name === CONSTRUCTOR;
      const root = (isConstructed && creationOf(source)) || (!carrier.isSnapshot && movedFrom(carrier)) || carrier;
      read[slot] = root;
      if (isUse) root.uses.push(index);
    }
  });
}
