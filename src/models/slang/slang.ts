// SLANG (Raychev, Vechev and Yahav, 2014), the baseline of the Multi-HyLSTM paper's Figure 7.

import { addAt, rowOf, type Tensor, zeros } from "../../tensor/tensor.js";
import { softmax } from "../network.js";
import type { NGram } from "./ngram.js";

/** The API calls that one object has taken part in, in order. It may be empty. */
export type History = readonly number[];

export interface SlangContext {
  readonly histories: readonly History[];
}

export interface SlangExample extends SlangContext {
  /** The token of the call. */
  readonly label: number;
}

/** A call that takes no object, such as `getInstance("AES")`, is predicted from an empty history. */
export const historiesOf = ({ histories }: SlangContext): readonly History[] =>
  histories.length > 0 ? histories : [[]];

/**
 * The mean over both models and all histories: [batch, tokens]. `logits` is what `rnnLogits` came to for the batch.
 * Without `ngram`, the RNN answers alone.
 */
export function slangProbabilities(batch: readonly SlangContext[], logits: Tensor, ngram?: NGram): Tensor {
  const result = zeros([batch.length, logits.shape[1]]);
  let logitsRow = 0;
  batch.forEach((context, row) => {
    const distributions = historiesOf(context).flatMap((history) => [
      ...(ngram ? [ngram.probabilities(history)] : []),
      softmax(rowOf(logits, logitsRow++)),
    ]);
    const mean = rowOf(result, row);
    for (const distribution of distributions) {
      for (const [token, share] of distribution.entries()) addAt(mean, token, share / distributions.length);
    }
  });
  return result;
}
