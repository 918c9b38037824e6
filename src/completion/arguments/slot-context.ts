import { typeToken } from "../../analysis/tokens.js";
import { overlapOf, wordsOf } from "../../analysis/words.js";
import { mentions } from "../../frontends/java/name-filter.js";
import { DefUse } from "../../ir/def-use.js";
import type { Call, Variable } from "../../ir/instructions.js";
import type { Context } from "../../models/context.js";
import { erasure, signatureOf, simpleName } from "../../platform/java-type.js";
import type { Named } from "../scope.js";
import { flowSignals } from "../signals/flow-signals.js";
import { callName } from "../signals/nearby-calls.js";
import { memberSignals, tagged } from "../signals/place-signals.js";
import type { Situation } from "../situation.js";
import { shortText } from "../writing/code.js";
import { chosenBefore, type Option, type Slot, SOMETHING_ELSE } from "./slot.js";

/** How much text on each side of the cursor is searched for the same call. */
const WINDOW = 12_000;
const MAX_NAMES = 6;

/** What the model reads to fill a parameter. The last candidate stands for everything that is not among the options. */
export function slotContext(situation: Situation, slot: Slot, options: readonly Option[]): Context {
  const { cursor, use, calls, slice, values } = situation;
  const signalsOf = optionSignals(situation, slot, options);
  const features = [
    "task:argument",
    `slot:${slot.key}`,
    `slot in:${signatureOf(slot.method)}`,
    `slot type:${typeToken(slot.type)}`,
    ...tagged("slot name", wordsOf(slot.name)),
    ...tagged("slot around", [slot.outer?.key]),
    ...tagged(
      "slot after",
      chosenBefore(slot).map(({ token }) => token),
    ),
    ...tagged("slot before it", wordsOf(slot.earlier.at(-1)?.value?.name)),
    ...tagged(
      "slot has",
      options.map(({ token, value }) => (value?.isUnused ? `unused ${token}` : token)),
    ),
    ...tagged("result name", wordsOf(use.name)),
    ...tagged("before on receiver 1", calls.before.onReceiver.slice(0, 1).map(callName)),
    ...tagged("before crypto", calls.before.crypto.slice(0, 4).map(callName)),
    ...tagged(
      "value name",
      values.unused.slice(-MAX_NAMES).flatMap(({ name }) => wordsOf(name)),
    ),
    ...tagged(
      "unused",
      values.unused.slice(-MAX_NAMES).map(({ type }) => typeToken(type)),
    ),
    ...tagged(
      "receiver name",
      wordsOf(cursor.hole.receiver?.kind === "variable" ? cursor.hole.receiver.name : undefined),
    ),
    ...tagged("slot had", [earlierConstant(situation, slot)]),
    ...memberSignals(cursor.body),
    ...flowSignals(slice),
  ];
  const candidates = options.map((option) => ({ token: option.token, features: signalsOf(option) }));
  return {
    paths: [],
    features: [...new Set(features)],
    candidates: [...candidates, { token: SOMETHING_ELSE, features: [] }],
  };
}

/** The platform's constant that this method's last call was given here. A decryption often follows an encryption. */
function earlierConstant({ calls }: Situation, { method, index }: Slot): string | undefined {
  const given = calls.before.crypto.find((call) => call.name === method.name)?.arguments[index];
  return given?.kind === "literal" && given.field?.owner.origin === "platform" ? given.field.name : undefined;
}

function optionSignals(situation: Situation, slot: Slot, options: readonly Option[]): (option: Option) => string[] {
  const { cursor, use, calls } = situation;
  const habits = argumentsElsewhere(situation, slot);
  const taken = chosenBefore(slot);
  const { nameStart } = cursor.repair;
  const { text } = cursor.repair.view;
  const previousLines = text
    .slice(Math.max(0, nameStart - 300), nameStart)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim())
    .slice(-2)
    .join(" ");
  const neighbours = Object.entries({
    parameter: [...wordsOf(slot.name), ...wordsOf(simpleName(erasure(slot.type)))],
    call: [...wordsOf(slot.method.name), ...wordsOf(simpleName(slot.method.owner.name))],
    member: wordsOf(cursor.body.name),
    result: wordsOf(use.name),
  });

  return (option) => {
    const { value, token, code } = option;
    const written = code
      ? shortText(code).replace(/\s|\(StandardCharsets.*/g, "")
      : `new${simpleName(option.builds?.owner.name ?? "")}(`;
    const signals = habits.some(
      (habit) =>
        habit === written ||
        (written.includes(".getBytes") && habit.startsWith(written)) ||
        (!code && habit.startsWith(written)),
    )
      ? ["file:passes it here"]
      : [];
    if (!value)
      return [
        ...signals,
        ...tagged("words of comment", [overlapOf(wordsOf(token).slice(1, 2), wordsOf(previousLines, 40))]),
      ];

    const words = wordsOf(/\.(\w+)\(\)$/.exec(written)?.[1] && token === "<own getter>" ? written : value.name);
    const peers = options.filter((other) => other.token === token);
    const rank = Math.min(peers.indexOf(option), 4);
    const freshRank = peers.filter((other) => other.value?.isUnused).indexOf(option);
    signals.push(
      `value:${value.kind} ${value.isUnused ? "unused" : "used"}`,
      `value rank:${rank} of ${Math.min(peers.length, 4)}`,
      `value type:${erasure(value.type) === erasure(slot.type) ? "exact" : typeToken(value.type)}`,
      ...tagged("value fresh", [freshRank >= 0 ? `${Math.min(freshRank, 2)}` : undefined]),
      ...tagged("value word", words),
      ...tagged("value ends", [words.at(-1)]),
      ...history(situation, value),
      ...mirroring(situation, slot, value),
    );
    for (const [place, others] of neighbours)
      signals.push(...tagged(`value like ${place}`, [overlapOf(words, others)]));
    if (value.name.toLowerCase() === slot.name.toLowerCase()) signals.push("value:named as the parameter");
    if (taken.some((other) => other.value === value)) signals.push(`value:taken already, as ${token}`);
    const before = slot.earlier.findLast((other) => other.value)?.value;
    if (before && before !== value)
      signals.push(...tagged("value like the one before", [overlapOf(words, wordsOf(before.name))]));
    if (mentions(previousLines, value.name)) signals.push("value:in the last lines");
    if (calls.before.onReceiver.some((call) => passes(situation, call, value)))
      signals.push("value:given to the receiver");
    return signals;
  };
}

function passes({ cursor }: Situation, call: Call, { variable, field }: Named): boolean {
  return call.arguments.some((argument) => {
    const [source] = argument.kind === "variable" && !argument.name ? DefUse.of(cursor.body).definitions(argument) : [];
    if (argument === variable || (field && argument.kind === "literal" && argument.field === field)) return true;
    return source?.op === "getField"
      ? source.field === field
      : source?.op === "call" && variable !== undefined && source.receiver === variable;
  });
}

/** What made the value, what last took it, and whether later code does. */
function history(situation: Situation, value: Named): string[] {
  const { cursor, calls } = situation;
  const defUse = DefUse.of(cursor.body);
  const makerOf = (variable: Variable): string => {
    const definition = defUse.definitions(variable).findLast(({ index }) => index < cursor.hole.index);
    if (definition?.op === "call") return callName(definition);
    if (definition?.op !== "copy" && definition?.op !== "cast") return definition?.op ?? "nothing";
    return definition.source.kind === "literal"
      ? `literal ${definition.source.value === null}`
      : definition.source.name
        ? "copy"
        : makerOf(definition.source);
  };
  const taker = calls.before.all.find((call) => passes(situation, call, value));
  return [
    ...tagged("value made by", [value.variable && makerOf(value.variable)]),
    ...tagged("value last taken by", [taker && callName(taker)]),
    ...(calls.after.all.some((call) => passes(situation, call, value)) ? ["value:taken later"] : []),
  ];
}

/** A method that hands its work on tends to pass its parameters in their order. */
function mirroring({ cursor }: Situation, slot: Slot, { variable }: Named): string[] {
  const { parameters } = cursor.body;
  const position = variable ? parameters.indexOf(variable) : -1;
  const previous = slot.earlier.at(-1)?.value?.variable;
  if (position < 0) return [];
  const alike = parameters.filter(({ type }) => erasure(type) === erasure(variable?.type ?? slot.type));
  return [
    `value among like parameters:${variable && Math.min(alike.indexOf(variable), 2)} of ${Math.min(alike.length, 3)}`,
    ...(position === slot.index ? ["value:parameter at the same position"] : []),
    ...(previous && parameters[position - 1] === previous ? ["value:next parameter"] : []),
  ];
}

/** What the rest of the file passes in this position to methods of this name, without spaces. */
function argumentsElsewhere({ cursor }: Situation, { method, index }: Slot): string[] {
  const { nameStart } = cursor.repair;
  const { text } = cursor.repair.view;
  const name = method.name === "<init>" ? simpleName(method.owner.name) : `.${method.name}`;
  const lists = text
    .slice(Math.max(0, nameStart - WINDOW), nameStart + WINDOW)
    .split(`${name}(`)
    .slice(1);
  return lists.flatMap(
    (list) =>
      /^(?:[^();]|\([^();]*\))*/
        .exec(list.slice(0, 200))?.[0]
        .replace(/\s|\bthis\./g, "")
        .split(/,(?![^(]*\))/)[index] ?? [],
  );
}
