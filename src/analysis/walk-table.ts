import { targetOf } from "../ir/def-use.js";
import type { Body, Instruction, Variable } from "../ir/instructions.js";
import { derived } from "../platform/memoize.js";
import { writtenBy } from "./library-calls.js";

/**
 * What a walk needs to pass over an instruction, by its index. Instructions come in so many shapes that reading one
 * is slow, and a walk has no business with most.
 */
export class WalkTable {
  static readonly #create = (body: Body): WalkTable => new WalkTable(body);
  /** The index of the only predecessor, or -1. */
  readonly previous: readonly number[];
  readonly targets: readonly (Variable | undefined)[];
  readonly mayChangeObjects: readonly boolean[];

  static of(body: Body): WalkTable {
    return derived(body, WalkTable.#create);
  }

  private constructor({ instructions }: Body) {
    this.previous = instructions.map(({ predecessors }) =>
      predecessors.length === 1 ? (predecessors[0] as Instruction).index : -1,
    );
    this.targets = instructions.map(targetOf);
    this.mayChangeObjects = instructions.map(mayChangeObjects);
  }
}

function mayChangeObjects(instruction: Instruction): boolean {
  const { op } = instruction;
  if (op !== "call") return op === "putField" || op === "store" || op === "closure";
  return instruction.method?.owner.origin !== "platform" || writtenBy(instruction).length > 0;
}

/** A set of a body's instructions, by their indices. */
export class IndexSet {
  readonly #words: (number | undefined)[];

  constructor({ instructions }: Body) {
    this.#words = new Array((instructions.length >> 4) + 1);
  }

  /** Returns whether it is new. */
  add(index: number): boolean {
    const word = this.#words[index >> 4] ?? 0;
    const bit = 1 << (index & 15);
    this.#words[index >> 4] = word | bit;
    return (word & bit) === 0;
  }
}
