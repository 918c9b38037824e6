import type { Frontier } from "../../../ir/builder.js";
import type { Operand } from "../../../ir/instructions.js";
import type { FieldDeclaration } from "../../../platform/declarations.js";
import { BOOLEAN, erasure } from "../../../platform/java-type.js";
import { memoized } from "../../../platform/memoize.js";
import { splitDescriptor } from "../descriptors.js";
import { madeBy } from "../flow/method-flow.js";
import type { Value } from "../flow/values.js";
import type { Comparison, Step, StepOf } from "../register-code.js";
import type { BodyBuilder } from "./body-builder.js";
import { enumSwitchOf } from "./enum-switches.js";
import { literalFromBits } from "./literals.js";
import type { Translation } from "./translation.js";

const OPPOSITES: Record<Comparison, Comparison> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

/** Afterwards the frontier is where the condition has the outcome `stays`. Returns the one where it has the other. */
export function branchOn(builder: BodyBuilder, condition: Operand, stays: boolean): Frontier {
  const before = builder.frontier;
  const fails = builder.emit({ op: "assume", condition, outcome: false });
  builder.frontier = before;
  const holds = builder.emit({ op: "assume", condition, outcome: true });
  builder.frontier = [stays ? holds : fails];
  return [stays ? fails : holds];
}

/** A compiler jumps where the condition of the source does not hold, so that one is the opposite. */
export function conditionOf(
  translation: Translation,
  index: number,
  { comparison }: StepOf<"if">,
): { condition: Operand; jumpsIf: boolean } {
  const { builder, flow, linker } = translation;
  const [left = flow.source(index), right] = flow.sourcesOf(index);
  const compared = !right && isFusedComparison(translation, left.index) ? madeBy(left, "compute") : undefined;
  let operands: Operand[];
  if (compared) {
    operands = [0, 1].map((slot) => translation.source(left.index, slot, linker.typeOf(compared.type)));
  } else if (right && madeBy(left, "const")) {
    const second = translation.operand(right);
    operands = [translation.operandLike(left, second), second];
  } else {
    const first = translation.operand(left);
    if (!right && erasure(first.type) === "boolean") return { condition: first, jumpsIf: comparison === "!=" };
    operands = [first, right ? translation.operandLike(right, first) : translation.variableTypes.constantFor(first, 0)];
  }
  return { condition: builder.compute(OPPOSITES[comparison], operands, BOOLEAN), jumpsIf: false };
}

/**
 * A comparison whose result is wanted as a value is compiled to a choice between 1 and 0. If this branch is that,
 * assigns the comparison itself, and returns the offset where the code goes on.
 */
export function lowerTruthValue(translation: Translation, index: number, step: StepOf<"if">): number | undefined {
  const { builder, flow } = translation;
  const [one, zero, jump] = [flow.resultOf(index + 1), flow.resultOf(index + 3), flow.steps[index + 2]];
  const [consequence, alternative] = [flow.blocks.byStep[index + 1], flow.blocks.at(step.to)];
  const isChoice =
    madeBy(one, "const")?.value === 1 &&
    madeBy(zero, "const")?.value === 0 &&
    one?.web === zero?.web &&
    one?.uses.length === 0 &&
    zero?.uses.length === 0 &&
    alternative.start === index + 3 &&
    alternative.end === index + 4 &&
    alternative.predecessors.length === 1 &&
    consequence?.predecessors.length === 1 &&
    consequence.successors[0] === alternative.successors[0];
  if (!isChoice || jump?.op !== "goto" || !one.web?.values.every((value) => isReadAsBoolean(translation, value)))
    return undefined;
  const { condition, jumpsIf } = conditionOf(translation, index, step);
  translation.assign(one, jumpsIf ? builder.compute("!", [condition], BOOLEAN) : condition);
  return jump.to;
}

/** Where nothing tells, it is not. */
function isReadAsBoolean({ flow, method }: Pick<Translation, "flow" | "method">, value: Value, depth = 0): boolean {
  return value.uses.every((use) => {
    const step = flow.steps[use] as Step;
    const slot = flow.sourcesOf(use).indexOf(value) - step.sources.length;
    if (step.op === "invoke") return splitDescriptor(step.member.descriptor).parameters.at(slot) === "Z";
    if (step.op === "putField") return step.member.descriptor === "Z";
    if (step.op === "return") return method.descriptor.endsWith(")Z");
    const web = step.op === "move" ? flow.resultOf(use)?.web : undefined;
    if (web?.local?.descriptor) return web.local.descriptor === "Z";
    if (web) return depth === 0 && web.values.every((other) => isReadAsBoolean({ flow, method }, other, 1));
    return step.op === "if" && step.sources.length === 1;
  });
}

/** Whether the step compares two numbers only for the branch that follows it. */
export function isFusedComparison({ flow }: Translation, index: number): boolean {
  const result = flow.resultOf(index);
  const next = flow.steps[index + 1];
  const isComparison = madeBy(result, "compute")?.operator === "compare";
  return isComparison && flow.onlyUseOf(result) === index + 1 && next?.op === "if" && next.sources.length === 1;
}

/** As in source, a switch is a chain of tests. Each is emitted when it is called. */
export function casesOf(
  translation: Translation,
  index: number,
  step: StepOf<"switch">,
): { to: number; test: () => Operand }[] {
  const { builder } = translation;
  const onEnum = enumSwitchOf(translation, index);
  const selector = onEnum ? translation.operand(onEnum.selector) : translation.source(index);
  const read = (field: FieldDeclaration): Operand =>
    builder.define(field.type, (target) => ({ op: "getField", target, object: undefined, field }));
  const labelOf = (key: number | string): Operand => {
    if (!onEnum) return literalFromBits(key, selector.type);
    const field = onEnum.constants.get(key);
    return field ? read(field) : builder.unknown(selector.type);
  };

  const keysByTarget = new Map<number, (number | string)[]>();
  for (const { key, to } of step.cases) if (to !== step.to) memoized(keysByTarget, to, () => []).push(key);
  return [...keysByTarget]
    .sort(([first], [second]) => first - second)
    .map(([to, keys]) => ({
      to,
      test(): Operand {
        const operands = [selector, ...keys.map(labelOf)];
        return builder.compute("case", operands, BOOLEAN);
      },
    }));
}
