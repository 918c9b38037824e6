import { UserError } from "../../../platform/errors.js";
import type { MemberReference, RegisterCode, Step, StepOf } from "../register-code.js";
import { Blocks } from "./blocks.js";
import type { Effort } from "./effort.js";
import { seeThroughMoves } from "./moves.js";
import { traceValues, type Value, type Values } from "./values.js";
import { formWebs } from "./webs.js";

/** JVMS 4.3.3. */
const MAX_PARAMETERS = 255;
const STEP_COST = 8;

const costOf = (step: Step): number =>
  STEP_COST + (((step as { readonly member?: MemberReference }).member?.descriptor.length ?? 0) >> 3);

/** A method's steps with its control flow and its data flow, from which the compiler's idioms are read. */
export class MethodFlow {
  readonly steps: readonly Step[];
  readonly blocks: Blocks;
  readonly parameters: readonly Value[];
  readonly #values: Values;

  constructor(
    readonly code: RegisterCode,
    readonly effort: Effort,
  ) {
    if (code.parameters.length > MAX_PARAMETERS) throw new UserError("a method has too many parameters");
    effort.spend(code.steps.reduce((sum, step) => sum + costOf(step), 0));
    this.steps = code.steps;
    this.blocks = new Blocks(code, effort);
    this.#values = traceValues(code, this.blocks, effort);
    this.parameters = this.#values.parameters;
    formWebs(code, this.#values, effort);
    seeThroughMoves(code, this.blocks, this.#values, effort);
  }

  sourcesOf(index: number): readonly Value[] {
    return this.#values.sources[index] ?? [];
  }

  source(index: number, slot = 0): Value {
    const value = this.sourcesOf(index).at(slot);
    if (!value) throw new UserError("an instruction lacks an operand");
    return value;
  }

  resultOf(index: number): Value | undefined {
    return this.#values.results[index];
  }

  /** The step that reads the value, if only one does and no variable takes it. */
  onlyUseOf(value: Value | undefined): number | undefined {
    return value?.uses.length === 1 && !value.web ? value.uses[0] : undefined;
  }

  /** The method that the step at this index calls, if it is a call. */
  calleeAt(index: number | undefined): MemberReference | undefined {
    const step = this.steps[index ?? -1];
    return step?.op === "invoke" ? step.member : undefined;
  }

  /** Whether each of the two steps runs once for each time that the other does, unless the method ends first. */
  runTogether(first: number, second: number): boolean {
    const { byStep } = this.blocks;
    if (first >= second) return false;
    for (let block = byStep[first]; block && block.end <= second; block = byStep[block.end]) {
      const next = byStep[block.end];
      this.effort.spend(block.successors.length + (next?.predecessors.length ?? 0));
      if (block.successors.some(({ start }) => start <= first || start > second)) return false;
      if (next?.predecessors.some(({ block: { end } }) => end <= first || end > second)) return false;
    }
    return true;
  }
}

/** The step that made the value, if it is of this kind. */
export function madeBy<Op extends Step["op"]>(value: Value | undefined, op: Op): StepOf<Op> | undefined {
  return value?.step?.op === op ? (value.step as StepOf<Op>) : undefined;
}

export const isCallOf = (member: MemberReference | undefined, owner: string, name: string): boolean =>
  member?.name === name && member.owner === owner;
