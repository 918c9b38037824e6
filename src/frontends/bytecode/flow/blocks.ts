import { UserError } from "../../../platform/errors.js";
import type { RegisterCode, Step } from "../register-code.js";
import type { Effort } from "./effort.js";

/** Steps that run one after another. Only the first may throw to a handler. */
export class Block {
  /** The index after its last step. */
  end: number;
  /** Its place among the reachable blocks, where only a loop leads backward. Otherwise -1. */
  order = -1;
  isLoopHead = false;
  /** Whether a `try` starts here, whose handlers may be reached before any call. */
  opensTry = false;
  readonly successors: Block[] = [];
  /** These are reached from the block's start. */
  readonly handlers: Block[] = [];
  readonly predecessors: { readonly block: Block; readonly isThrown: boolean }[] = [];
  /** For a handler, the classes that it catches. `undefined` among them is any. */
  catches: Set<string | undefined> | undefined;

  /** The edges out of it that close no loop. Absent if it cannot be reached. */
  forward: Block[] | undefined;
  /** While blocks are linked, whether the search is inside it, and then how many edges into it are yet to be ordered. */
  isOpen = false;
  waiting = 0;

  constructor(readonly start: number) {
    this.end = start;
  }
}

/** A method's control-flow graph. */
export class Blocks {
  /** The block of each step. */
  readonly byStep: Block[] = [];
  /** The reachable ones. */
  readonly ordered: readonly Block[];
  readonly #steps: readonly Step[];
  readonly #starts: (Block | undefined)[];

  constructor(
    { steps, handlers }: RegisterCode,
    private readonly effort: Effort,
  ) {
    this.#steps = steps;
    this.#starts = new Array(steps.length);
    const first = this.#startAt(0);
    steps.forEach((step, index) => {
      if (step.op !== "if" && fallsThrough(step)) return;
      for (const offset of jumpsOf(step)) this.at(offset);
      if (index + 1 < steps.length) this.#startAt(index + 1);
    });
    this.#addHandlers(handlers);

    let current = first;
    for (let index = 0; index < steps.length; index++) {
      current = this.#starts[index] ?? current;
      current.end = index + 1;
      this.byStep.push(current);
    }
    this.#link(first);
    this.ordered = inOrder(this.byStep);
  }

  /** The block that a jump to this offset enters. */
  at(offset: number): Block {
    return this.#startAt(indexAt(this.#steps, offset));
  }

  #startAt(index: number): Block {
    if (index >= this.#steps.length) throw new UserError("control runs past the end of a method");
    this.#starts[index] ??= new Block(index);
    return this.#starts[index];
  }

  /** As in source, an exception leaves from the start of a `try` and from before each call and `throw` in it. */
  #addHandlers(handlers: RegisterCode["handlers"]): void {
    const fullyCaught = new Set<number>();
    for (const { start, end, to, type } of handlers) {
      const [first, last] = [indexAt(this.#steps, start), indexAt(this.#steps, end)];
      if (first >= last) continue;
      const handler = this.at(to);
      const opensTry = !handler.catches;
      handler.catches = (handler.catches ?? new Set()).add(type);
      for (let index = first; index < last; index++) {
        const op = this.#steps[index]?.op;
        const isOpening = opensTry && index === first;
        this.effort.spend(1);
        if (!isOpening && (fullyCaught.has(index) || (op !== "invoke" && op !== "throw"))) continue;
        const block = this.#startAt(index);
        this.effort.spend(8 + block.handlers.length);
        block.opensTry ||= isOpening;
        if (!block.handlers.includes(handler)) block.handlers.push(handler);
        if (type === undefined) fullyCaught.add(index);
      }
    }
  }

  /** Goes depth first from the entry. */
  #link(first: Block): void {
    const path: { readonly block: Block; readonly untried: Block[] }[] = [];
    const enter = (block: Block): void => {
      const last = this.#steps[block.end - 1] as Step;
      const leadTo = (next: Block): void => {
        if (next.predecessors.at(-1)?.block === block) return;
        block.successors.push(next);
        next.predecessors.push({ block, isThrown: false });
      };
      for (const offset of jumpsOf(last)) leadTo(this.at(offset));
      if (fallsThrough(last)) leadTo(this.#startAt(block.end));
      for (const next of block.handlers) next.predecessors.push({ block, isThrown: true });
      block.forward = [];
      block.isOpen = true;
      path.push({ block, untried: block.handlers.concat(block.successors) });
    };
    enter(first);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.untried.pop();
      if (!next) {
        top.block.isOpen = false;
        path.pop();
      } else if (next.isOpen) {
        next.isLoopHead = true;
      } else {
        top.block.forward?.push(next);
        next.waiting++;
        if (!next.forward) enter(next);
      }
    }
  }
}

/** Keeps the order of the code, which is mostly that of the source, but holds a block back until all ways to it are in. */
function inOrder(byStep: readonly Block[]): Block[] {
  const ordered: Block[] = [];
  for (let candidate = byStep[0]; candidate; candidate = byStep[candidate.end]) {
    const ready = candidate.forward && candidate.waiting === 0 ? [candidate] : [];
    for (let block = ready.pop(); block; block = ready.pop()) {
      block.order = ordered.push(block) - 1;
      for (const next of block.forward ?? [])
        if (--next.waiting === 0 && next.start < candidate.start) ready.push(next);
    }
  }
  return ordered;
}

const NO_JUMPS: readonly number[] = [];

export function jumpsOf(step: Step): readonly number[] {
  if (step.op === "switch") return [...step.cases.map(({ to }) => to), step.to];
  return step.op === "if" || step.op === "goto" ? [step.to] : NO_JUMPS;
}

const fallsThrough = ({ op }: Step): boolean => op !== "goto" && op !== "switch" && op !== "return" && op !== "throw";

/** Of the first item at or after the offset. */
export function indexAt(items: readonly { readonly offset: number }[], offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.offset ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
