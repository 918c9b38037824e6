import { argmax } from "../../models/order.js";
import { UNKNOWN_ID } from "../../models/vocabulary.js";
import { memoized } from "../../platform/memoize.js";
import { rowOf } from "../../tensor/tensor.js";
import { contextKey, Precedents } from "../../training/evaluate.js";
import { inBatches } from "../../training/sampling.js";
import type { Case, Ids, Model } from "../learner.js";
import type { Tally } from "../tallies.js";
import type { WeightedCase } from "./encoding.js";

/** Whether a model may answer a case with this token. */
export type Admits = (token: number, asked: Case) => boolean;

/** Puts some cases to a model, and judges its answers against what training held. */
export class Examiner {
  readonly #precedents = new Precedents();

  constructor(
    private readonly cases: readonly WeightedCase[],
    training: Iterable<Case>,
    private readonly batchSize: number,
  ) {
    const asked = new Set(cases.map(({ sequences }) => contextKey(sequences)));
    for (const item of training) {
      const context = contextKey(item.sequences);
      // Nearly every call has followed the empty context, so it would let any answer pass.
      if (item.sequences.length > 0 && asked.has(context)) this.#precedents.add(context, wantedOf(item).join());
    }
  }

  async tally(model: Model, admits?: Admits): Promise<Tally[]> {
    const { cases } = this;
    const answers = await this.#answers(model, cases, admits);
    const tallies = new Map<string, Tally>();
    for (const [index, item] of cases.entries()) {
      const { group, worth } = item;
      const first = (answers[index] as Ids).join();
      const wanted = wantedOf(item);
      const isRight = first === wanted.join() && !wanted.includes(UNKNOWN_ID);
      const { isKnown, isInSet } = this.#precedents.standingOf(contextKey(item.sequences), first, isRight);
      const tally = memoized(tallies, `${isKnown} ${group}`, () => ({ group, isKnown, total: 0, exact: 0, inSet: 0 }));
      tally.total += worth;
      if (isRight) tally.exact += worth;
      if (isInSet) tally.inSet += worth;
    }
    return [...tallies.values()];
  }

  /** Contexts repeat, and each is asked once. */
  async #answers(model: Model, cases: readonly Case[], admits?: Admits): Promise<Ids[]> {
    const keys = cases.map(({ sequences }, index) => (sequences.length > 0 && !admits ? contextKey(sequences) : index));
    const distinct = new Map(keys.map((key, index) => [key, cases[index] as Case]));
    const answers = new Map<string | number, Ids>();
    for (const batch of inBatches([...distinct], this.batchSize)) {
      const asked = batch.map(([, item]) => item);
      const given = await answersOf(model, asked, admits);
      for (const [row, [key]] of batch.entries()) answers.set(key, given[row] as Ids);
    }
    return keys.map((key) => answers.get(key) as Ids);
  }
}

async function answersOf(model: Model, batch: readonly Case[], admits?: Admits): Promise<Ids[]> {
  if ("complete" in model) return model.complete(batch);
  const scores = await model.scores(batch);
  return batch.map((asked, row) => {
    const all = rowOf(scores, row);
    const admitted = admits
      ? all.map((score, token) => (admits(token, asked) ? score : Number.NEGATIVE_INFINITY))
      : all;
    return [argmax(admitted.fill(Number.NEGATIVE_INFINITY, UNKNOWN_ID, UNKNOWN_ID + 1))];
  });
}

const wantedOf = ({ label, rest = [] }: Case): Ids => [label, ...rest];
