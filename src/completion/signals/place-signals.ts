import { typeToken } from "../../analysis/tokens.js";
import { wordsOf } from "../../analysis/words.js";
import { DefUse } from "../../ir/def-use.js";
import { branchesAround, loopsAround } from "../../ir/dominance.js";
import type { Body, Call, Operand } from "../../ir/instructions.js";
import { isCryptoClass } from "../../platform/crypto-apis.js";
import { simpleName } from "../../platform/java-type.js";
import type { BareSituation } from "../situation.js";
import { type CallsOnSide, callName } from "./nearby-calls.js";

/** How many of the values in scope, or of the calls on one side, become signals. */
const MAX_ITEMS = 8;

export const tagged = (kind: string, values: readonly (string | undefined)[]): string[] =>
  values.flatMap((value) => (value === undefined ? [] : [`${kind}:${value}`]));

/** What the source says about the place of the call, without any slicing. */
export function placeSignals(situation: BareSituation): string[] {
  const { cursor, calls } = situation;
  const { body, hole } = cursor;
  return [
    `state:${cursor.state}`,
    cursor.receiver ? `${hole.receiver ? "receiver" : "class"}:${cursor.receiver.name}` : `task:${cursor.kind}`,
    ...tagged("receiver name", wordsOf(nameOf(body, hole.receiver))),
    ...memberSignals(body),
    ...useSignals(situation),
    ...(cursor.state === "masked" ? argumentSignals(situation) : scopeSignals(situation)),
    ...callSignals("before", calls.before),
    ...callSignals("after", calls.after),
    ...controlSignals(situation),
    ...tagged("statement starts", [/^\s*(if|return|while|for|throw|else|assert)\b/.exec(lineBefore(cursor))?.[1]]),
    ...tagged("handles", [...hole.catches, ...(body.method?.throws ?? [])].map(simpleName)),
  ];
}

const lineBefore = ({ repair }: BareSituation["cursor"]): string =>
  repair?.view.text
    .slice(Math.max(0, repair.nameStart - 200), repair.nameStart)
    .split(/[\r\n;{}]/)
    .at(-1) ?? "";

export function memberSignals(body: Body): string[] {
  const words = wordsOf(body.name);
  return [
    `member:${body.role}`,
    `member returns:${typeToken(body.returns)}`,
    ...tagged("member name", words),
    ...tagged("member verb", [words[0]]),
    ...tagged("member ends", [words.at(-1)]),
    ...tagged("class name", wordsOf(simpleName(body.owner.name))),
    ...tagged(
      "parameter",
      body.parameters.slice(0, MAX_ITEMS).map(({ type }) => typeToken(type)),
    ),
  ];
}

function useSignals({ use, cursor }: BareSituation): string[] {
  const { body, hole } = cursor;
  const { consumer, variable } = use;
  const describe = (call: Call, value: Operand): string => `${callName(call)}#${call.arguments.indexOf(value)}`;
  const laterUses = variable
    ? DefUse.of(body)
        .uses(variable)
        .filter(({ index }) => index > hole.index)
    : [];
  return [
    `use:${use.role}`,
    `use and state:${use.role} ${cursor.state}`,
    ...(use.isCast ? ["use:cast"] : []),
    ...tagged("expected", use.expected.map(typeToken)),
    ...tagged("result name", wordsOf(use.name)),
    ...tagged("consumer", consumer ? [describe(consumer, hole.target)] : []),
    ...tagged("consumer name", wordsOf(consumer?.name)),
    ...tagged("consumer result", consumer?.target ? [typeToken(consumer.target.type)] : []),
    ...tagged(
      "result goes to",
      laterUses.slice(0, 3).map((user) => (user.op === "call" && variable ? describe(user, variable) : user.op)),
    ),
  ];
}

function argumentSignals({ cursor: { body, hole } }: BareSituation): string[] {
  return [
    `arguments:${hole.arguments.map(({ type }) => typeToken(type))}`,
    `argument count:${hole.arguments.length}`,
    ...tagged(
      "value name",
      hole.arguments.slice(0, MAX_ITEMS).flatMap((argument) => wordsOf(nameOf(body, argument))),
    ),
  ];
}

function scopeSignals({ values, cursor }: BareSituation): string[] {
  const unused = values.unused.slice(-MAX_ITEMS);
  const latest = values.all.at(-1);
  const unusedTypes = unused.map(({ type }) => typeToken(type));
  const fieldTypes = cursor.body.owner.fields.slice(0, 4 * MAX_ITEMS).map(({ type }) => typeToken(type));
  return [
    `unused count:${unused.length}`,
    `unused bytes:${unusedTypes.filter((type) => type === "byte[]" || type === "java.lang.String").length}`,
    ...tagged("unused", unusedTypes),
    ...tagged(
      "value name",
      unused.flatMap(({ name }) => wordsOf(name)),
    ),
    ...tagged(
      "in scope",
      values.all.slice(-2 * MAX_ITEMS).map(({ type }) => typeToken(type)),
    ),
    ...tagged(
      "latest value",
      latest ? [`${typeToken(latest.type)} ${unused.includes(latest) ? "unused" : "used"}`] : [],
    ),
    ...tagged("latest name", wordsOf(latest?.name)),
    ...tagged("field", fieldTypes.filter(isCryptoClass)),
  ];
}

function callSignals(side: string, { all, crypto, onReceiver }: CallsOnSide): string[] {
  const [first, second] = onReceiver.map(callName);
  return [
    `${side} on receiver 1:${first ?? "none"}`,
    ...tagged(`${side} on receiver 2`, [second && `${first} ${second}`]),
    ...tagged(`${side} on receiver`, onReceiver.slice(0, MAX_ITEMS).map(callName)),
    ...crypto.slice(0, 2).map((call, index) => `${side} crypto ${index + 1}:${callName(call)}`),
    ...tagged(`${side} crypto`, crypto.slice(0, MAX_ITEMS).map(callName)),
    ...tagged(`${side} call`, all.slice(0, 1).map(callName)),
  ];
}

function controlSignals({ cursor: { body, hole }, calls }: BareSituation): string[] {
  const defUse = DefUse.of(body);
  const isInLoop = loopsAround(body, hole).length > 0;
  const branch = branchesAround(body, body.instructions[hole.index] ?? hole).at(-1);
  const [test] = branch?.condition.kind === "variable" ? defUse.definitions(branch.condition) : [];
  const tested =
    test?.op === "call"
      ? callName(test)
      : test?.op === "compute" && !test.operator.startsWith(".")
        ? test.operator
        : "value";
  const previous = calls.before.onReceiver[0];
  return [
    ...(isInLoop ? ["control:loop"] : []),
    ...tagged("branch", [branch && `${tested} ${branch.outcome}`]),
    ...(previous && branch && branch.index > previous.index ? ["control:branched since previous call"] : []),
    ...(previous && hole.predecessors.includes(previous) ? ["control:straight after previous call"] : []),
  ];
}

/** The name of the variable, field or method that the value is taken from. */
function nameOf(body: Body, operand: Operand | undefined): string | undefined {
  if (operand?.kind !== "variable") return undefined;
  if (operand.name) return operand.name;
  const [definition] = DefUse.of(body).definitions(operand);
  if (definition?.op === "getField") return definition.field.name;
  return definition?.op === "call" ? definition.name : undefined;
}
