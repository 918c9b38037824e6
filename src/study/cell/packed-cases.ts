import type { Random } from "../../tensor/random.js";
import { sampleEpoch } from "../../training/sampling.js";
import type { WeightedCase } from "./encoding.js";

/**
 * Cases as bytes. The gradients of each step of a large model set off a full collection, and as objects the cases
 * would make that take longer than the step.
 */
export class PackedCases {
  readonly length: number;
  readonly #bytes: Buffer;
  /** One more than there are cases. */
  readonly #starts: Float64Array;
  readonly #weights: Float64Array;

  constructor(cases: readonly WeightedCase[]) {
    const texts = cases.map((item) => JSON.stringify(item));
    this.length = cases.length;
    this.#bytes = Buffer.alloc(texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0));
    this.#starts = new Float64Array(cases.length + 1);
    this.#weights = Float64Array.from(cases, ({ weight }) => weight);
    let end = 0;
    for (const [index, text] of texts.entries()) {
      end += this.#bytes.write(text, end);
      this.#starts[index + 1] = end;
    }
  }

  get(index: number): WeightedCase {
    return JSON.parse(this.#bytes.toString("utf8", this.#starts[index], this.#starts[index + 1]));
  }

  *[Symbol.iterator](): Generator<WeightedCase> {
    for (let index = 0; index < this.length; index++) yield this.get(index);
  }

  /** The indices of one epoch's cases. */
  sample(random: Random): number[] {
    const chances = Array.from(this.#weights, (weight, index) => ({ weight, index }));
    return sampleEpoch(chances, random).map(({ index }) => index);
  }
}
