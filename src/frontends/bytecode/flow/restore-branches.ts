import { STRING } from "../../../platform/java-type.js";
import type { RegisterCode, Step, StepOf, SwitchCase } from "../register-code.js";
import { indexAt } from "./blocks.js";
import type { Effort } from "./effort.js";
import { isCallOf, MethodFlow, madeBy } from "./method-flow.js";
import type { Value } from "./values.js";

/** The flow of the code, once assertions and switches on strings branch as they do in source. */
export function restoredFlowOf(code: RegisterCode, effort: Effort): MethodFlow {
  const flow = new MethodFlow(code, effort);
  const replacements = new Map<number, Step>();
  for (const { end } of flow.blocks.ordered) {
    const index = end - 1;
    const step = code.steps[index] as Step;
    const tested = flow.sourcesOf(index)[0];
    if (step.op === "if" && madeBy(tested, "getField")?.member.name === "$assertionsDisabled") {
      const place = { offset: step.offset, target: undefined, sources: [] };
      replacements.set(
        index,
        step.comparison === "==" ? { op: "goto", to: step.to, ...place } : { op: "nop", ...place },
      );
    } else if (step.op === "switch" && tested?.step && flow.onlyUseOf(tested) === index) {
      const restored =
        isCallOf(flow.calleeAt(tested.index), STRING.name, "hashCode") && stringSwitch(flow, step, tested);
      if (!restored) continue;
      const { offset, target, sources } = tested.step;
      replacements.set(tested.index, { op: "move", offset, target, sources }).set(index, restored);
    }
  }
  if (replacements.size === 0) return flow;
  return new MethodFlow({ ...code, steps: code.steps.map((step, index) => replacements.get(index) ?? step) }, effort);
}

/** A compiler switches on the hash, tests with `equals`, and may then switch again on the number of the case. */
function stringSwitch(flow: MethodFlow, step: StepOf<"switch">, hash: Value): Step | undefined {
  const selector = flow.source(hash.index);
  const cases: SwitchCase[] = [];
  for (const { to } of step.cases) {
    const before = cases.length;
    let test = equalityTestAt(flow, to, selector);
    if (!test && to !== step.to) return undefined;
    for (; test && cases.length - before < MAX_DETOUR; test = equalityTestAt(flow, test.otherwise, selector))
      cases.push({ key: test.key, to: test.to });
  }
  const second = cases.map(({ to }) => numberedCaseAt(flow, to));
  const last = second[0]?.switchIndex;
  const lastStep = flow.steps[last ?? -1];
  const isTwofold = second.every((found) => found?.switchIndex === last) && detourFrom(flow, step.to).end === last;
  if (!isTwofold || lastStep?.op !== "switch") return { ...step, cases };
  const targets = new Map(lastStep.cases.map(({ key, to }) => [key, to]));
  const direct = cases.map(({ key }, slot) => ({ key, to: targets.get(second[slot]?.key ?? "") ?? lastStep.to }));
  return { ...step, cases: direct, to: lastStep.to };
}

/** How many steps of no consequence may lie between the parts of such a switch. */
const MAX_DETOUR = 8;

/** Passes over constants, moves and jumps. Gives the index where they end, and the values that they make. */
function detourFrom(flow: MethodFlow, offset: number): { end: number; made: Value[] } {
  const made: Value[] = [];
  let end = indexAt(flow.steps, offset);
  for (let count = 0; count < MAX_DETOUR; count++) {
    const step = flow.steps[end];
    const result = flow.resultOf(end);
    if (step?.op === "goto") end = indexAt(flow.steps, step.to);
    else if (result && (step?.op === "const" || step?.op === "move")) {
      made.push(result);
      end++;
    } else break;
  }
  return { end, made };
}

function equalityTestAt(
  flow: MethodFlow,
  offset: number,
  selector: Value,
): { key: string; to: number; otherwise: number } | undefined {
  const { end, made } = detourFrom(flow, offset);
  const [receiver, argument] = flow.sourcesOf(end);
  const key = madeBy(argument, "const")?.value;
  const [branch, next] = [flow.steps[end + 1], flow.steps[end + 2]];
  const isTest =
    isCallOf(flow.calleeAt(end), STRING.name, "equals") &&
    receiver === selector &&
    flow.onlyUseOf(flow.resultOf(end)) === end + 1 &&
    made.every(({ web, uses }) => !web && uses.every((use) => use === end));
  if (!isTest || typeof key !== "string" || branch?.op !== "if" || !next) return undefined;
  const [to, otherwise] = branch.comparison === "==" ? [next.offset, branch.to] : [branch.to, next.offset];
  return { key, to, otherwise };
}

/** Code that does nothing but choose a case of a later switch. */
function numberedCaseAt(flow: MethodFlow, offset: number): { key: number; switchIndex: number } | undefined {
  const { end, made } = detourFrom(flow, offset);
  const [selector] = flow.sourcesOf(end);
  const [number, ...others] = made.filter(({ web }) => web);
  if (flow.steps[end]?.op !== "switch" || !number || others.length > 0 || number.web !== selector?.web)
    return undefined;
  const key = madeBy(madeBy(number, "move") ? flow.source(number.index) : number, "const")?.value;
  const isUnneeded = [...made, selector].every((value) =>
    value?.uses.every((use) => use === end || use === number.index),
  );
  return typeof key === "number" && isUnneeded ? { key, switchIndex: end } : undefined;
}
