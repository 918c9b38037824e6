import type { Operand } from "../ir/instructions.js";
import { simpleName } from "../platform/java-type.js";
import { ADVISED } from "./arguments/constants.js";
import { Filler, type Scorer } from "./arguments/fill.js";
import { isForbidden } from "./arguments/roles.js";
import { type Option, SOMETHING_ELSE, slotOf } from "./arguments/slot.js";
import { Surroundings } from "./arguments/surroundings.js";
import type { Suggestion } from "./results.js";
import type { Situation } from "./situation.js";
import { LEAST_ARGUMENT_PROBABILITY } from "./suggest-calls.js";
import type { Vetter } from "./vetting.js";
import { type Code, insertionOf, qualifiedText, shortText } from "./writing/code.js";
import { shortType } from "./writing/labels.js";
import { reasonForArguments } from "./writing/reasons.js";

/** More than are shown, since some may be dropped for a warning or for what has been typed. */
const MAX_CHOICES = 12;
/** A list that a person picks from can hold more doubtful options than a call that we write whole. */
const LEAST_LISTED_PROBABILITY = 0.01;

/** What could stand at the cursor in a crypto call's argument list, or inside a string or after a class's name there. */
export function suggestArguments(situation: Situation, score: Scorer, vetter: Vetter, top: number): Suggestion[] {
  const { cursor, use } = situation;
  const written = use.consumer?.arguments ?? [];
  const earlier = written.slice(0, use.position).map((operand) => optionOf(situation, operand));
  const surroundings = new Surroundings(situation, use.consumer?.receiver);
  const filler = new Filler(surroundings, score, LEAST_ARGUMENT_PROBABILITY);
  // Overloads that agree on this parameter need only one look, and the shortest is the one that is finished soonest.
  const overloads = (use.overloads ?? []).toSorted(
    (first, second) => second.parameters.length - first.parameters.length,
  );
  const slots = new Map(overloads.map((method) => slotOf(method, earlier)).map((slot) => [slot.key, slot]));
  const choices = [...slots.values()]
    .filter((slot) => !isForbidden(slot, surroundings))
    .flatMap((slot) => filler.choices(slot, MAX_CHOICES).map((choice) => ({ ...choice, slot })))
    .filter(({ probability }) => probability >= LEAST_LISTED_PROBABILITY)
    .sort((first, second) => second.probability - first.probability);

  const suggestions = new Map<string, Suggestion>();
  for (const { code, option, leaves, probability, slot } of choices) {
    const part = partAtCursor(situation, code);
    const label = part && shortText(part);
    const name = label?.replace(/^new |^"/, "") ?? "";
    if (suggestions.size === top || (suggestions.size > 0 && vetter.hasDoneEnough)) break;
    if (
      !part ||
      !label ||
      suggestions.has(label) ||
      ![name, label].some((text) => text.toLowerCase().startsWith(cursor.prefix.toLowerCase()))
    )
      continue;
    if (vetter.warningsFor(cursor.kind === "member" ? part : code).length > 0) continue;
    suggestions.set(label, {
      kind: option.value || option.builds ? "value" : "constant",
      name: name.toLowerCase().startsWith(cursor.prefix.toLowerCase()) ? name : label,
      label,
      returns: shortType(slot.type),
      isDeprecated: false,
      probability,
      reason: reasonForArguments(leaves) || `It suits the parameter ${slot.name}.`,
      ...insertionOf([...part, cursor.closer], cursor),
    });
  }
  return [...suggestions.values()];
}

/** What is left to write of the code, given the quote or the class's name that is there. Absent if it does not fit. */
function partAtCursor({ cursor }: Situation, code: Code): Code | undefined {
  const text = qualifiedText(code);
  if (cursor.kind === "string") return /^"[^"]*"$/.test(text) ? [text.slice(1, -1)] : undefined;
  if (cursor.kind !== "member") return code;
  const owner = `${cursor.receiver?.name}.`;
  return text.startsWith(owner)
    ? [shortText(code).slice(owner.length - owner.lastIndexOf(".", owner.length - 2) - 1)]
    : undefined;
}

/** An argument that is already written, as the model would have named it. */
function optionOf({ values }: Situation, operand: Operand): Option {
  if (operand.kind === "literal") {
    const { field, value } = operand;
    return {
      token:
        field?.owner.origin === "platform"
          ? `${simpleName(field.owner.name)}.${field.name}`
          : value === null
            ? "<null>"
            : ADVISED,
    };
  }
  const value = values.named.find(({ variable }) => variable === operand);
  return value ? { token: `<${value.kind}>`, value } : { token: SOMETHING_ELSE };
}
