import type { CodeIndex } from "../../ir/code-index.js";
import type { Body, Instruction, Operand } from "../../ir/instructions.js";
import { stored } from "../../platform/memoize.js";
import { CONDITION_LIMITS } from "../budget.js";
import type { Frame } from "../frames.js";
import { ValueFlow } from "../value-flow.js";
import { Evaluator } from "./evaluator.js";

/** A condition may take a pass over the body, so past this place in a generated one both sides count as live. */
const MAX_JUDGED_INSTRUCTIONS = 4000;

/** Which instructions can run, given the conditions that are constant in their context. */
export class Liveness {
  /** By index, as far into the body as anyone has asked. */
  readonly #live = new WeakMap<Frame | Body, boolean[]>();

  constructor(private readonly index: CodeIndex) {}

  readonly isLive = ({ index }: Instruction, frame: Frame): boolean => {
    const context = frame.entered ? frame : frame.body;
    const live = this.#live.get(context) ?? stored(this.#live, context, []);
    while (live.length <= index) this.#advance(live, frame);
    return live[index] === true;
  };

  /** Structured code has no way into a loop but its head, so one pass in order is enough. */
  #advance(live: boolean[], frame: Frame): void {
    const instruction = frame.body.instructions[live.length];
    const isReached = instruction?.op === "entry" || !!instruction?.predecessors.some(({ index }) => live[index]);
    if (instruction?.op === "assume" && isReached) {
      // The two sides of a branch are neighbours, with the false one first.
      const isNear = live.length < MAX_JUDGED_INSTRUCTIONS;
      const outcome = isNear ? this.#outcomeOf(instruction.condition, instruction, frame) : undefined;
      live.push(outcome !== true, outcome !== false);
    } else {
      live.push(isReached);
    }
  }

  #outcomeOf(condition: Operand, at: Instruction, frame: Frame): boolean | undefined {
    const flow = new ValueFlow(this.index, CONDITION_LIMITS);
    const outcomes = new Set(new Evaluator(flow).valuesOf(condition, at, frame).map(({ exact }) => exact));
    const [only] = outcomes;
    return outcomes.size === 1 && typeof only === "boolean" && !flow.budget.wasReached ? only : undefined;
  }
}
