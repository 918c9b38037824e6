import type { Destinations } from "../../analysis/forward-search.js";
import { wordsOf } from "../../analysis/words.js";
import { CONSTRUCTOR } from "../../platform/declarations.js";
import { simpleName } from "../../platform/java-type.js";

/** The names that a value goes by on its way: of variables, fields, the methods that return it, and its takers. */
export function namesAlong({ uses }: Destinations): string[] {
  return uses.flatMap(({ at, frame, operand }) => {
    const names = [operand.name];
    if (at.op === "copy") names.push(at.target.name);
    if (at.op === "putField") names.push(at.field.name);
    if (at.op === "return") names.push(frame.body.name);
    if (at.op === "call" && at.method?.owner.origin !== "platform" && at.receiver !== operand) {
      const created =
        at.name === CONSTRUCTOR && at.target && "name" in at.target.type ? at.target.type.name : undefined;
      names.push(created ? simpleName(created) : at.name);
    }
    return names.filter((name) => name !== undefined);
  });
}

/** Whether one of the names, as lower-case words with a space on each side of every word, fits the pattern. */
export const anyNameFits = (names: readonly string[], pattern: RegExp): boolean =>
  names.some((name) => pattern.test(` ${wordsOf(name).join(" ")} `));
