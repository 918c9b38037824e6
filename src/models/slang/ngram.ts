import { memoized } from "../../platform/memoize.js";
import { addAt } from "../../tensor/tensor.js";
import { type History, historiesOf, type SlangExample } from "./slang.js";

/** What came after one context. */
interface Followers {
  readonly counts: Map<number, number>;
  total: number;
}

/** Comes before a history's first event, so that an object's first calls are told from its later ones. */
const START = -1;

/**
 * Predicts a call from the last `order − 1` events of a history, with Witten-Bell smoothing. The paper's baseline has
 * no smoothing, and scores every history of more than two events as 0.
 */
export class NGram {
  readonly #followers = new Map<string, Followers>();

  constructor(
    private readonly order: number,
    private readonly tokenCount: number,
    training: readonly SlangExample[],
  ) {
    for (const example of training) {
      for (const context of historiesOf(example).flatMap((history) => this.#contextsOf(history))) {
        const followers = memoized(this.#followers, context, () => ({ counts: new Map(), total: 0 }));
        followers.counts.set(example.label, (followers.counts.get(example.label) ?? 0) + 1);
        followers.total++;
      }
    }
  }

  /** One for each token. None is 0, and they sum to 1. */
  probabilities(history: History): Float32Array {
    const probabilities = new Float32Array(this.tokenCount).fill(1 / this.tokenCount);
    for (const context of this.#contextsOf(history)) {
      const { counts, total } = this.#followers.get(context) ?? {};
      if (!counts || !total) break;
      // The more different calls have followed a context, the more is left for what shorter ones say.
      const mass = total + counts.size;
      for (let token = 0; token < this.tokenCount; token++) {
        probabilities[token] = ((probabilities[token] as number) * counts.size) / mass;
      }
      for (const [token, count] of counts) addAt(probabilities, token, count / mass);
    }
    return probabilities;
  }

  /** Shortest first, from the empty one. */
  #contextsOf(history: History): string[] {
    const events = [START, ...history];
    const count = Math.min(this.order, events.length + 1);
    return Array.from({ length: count }, (_, length) => events.slice(events.length - length).join());
  }
}
