// SLANG's recurrent network: one plain layer over one-hot events, with a loss on the last step.

import {
  add,
  concatenate,
  crossEntropy,
  gather,
  indices,
  matmulTransposed,
  type Node,
  parameter,
  tanh,
} from "../../tensor/graph.js";
import { dense, layer, oneHotTargets } from "../layers.js";
import { prefixTree } from "../prefix-tree.js";
import { MAX_PATH_LENGTH } from "../vocabulary.js";
import { historiesOf, type SlangContext, type SlangExample } from "./slang.js";

export interface RnnConfig {
  readonly tokenCount: number;
  readonly hiddenSize: number;
}

/** A row for each history of each context: [histories, tokens]. */
export function rnnLogits({ tokenCount, hiddenSize }: RnnConfig, batch: readonly SlangContext[]): Node {
  // One more token starts every history, so that an empty one has a state too.
  const start = tokenCount;
  const sequences = batch.flatMap(historiesOf).map((history) => [start, ...history.slice(-MAX_PATH_LENGTH)]);
  const { levels, prefixes } = prefixTree(sequences, tokenCount + 1);
  // A one-hot vector times a matrix is one of its rows, and every step adds exactly one, so they hold the bias too.
  const events = parameter("rnn.events", [tokenCount + 1, hiddenSize], "matrix");
  const recurrent = parameter("rnn.recurrent", [hiddenSize, hiddenSize], "matrix");

  let previous: Node | undefined;
  const states = levels.map(({ tokens, parents }) => {
    const carried = previous ? [matmulTransposed(gather(previous, indices(parents)), recurrent)] : [];
    previous = tanh(add(gather(events, indices(tokens)), ...carried)); // [level's prefixes, hiddenSize]
    return previous;
  });
  const last = gather(concatenate(states), indices(prefixes.map((rows) => rows.at(-1) as number)));
  return dense(last, layer("rnn.output", tokenCount, hiddenSize));
}

/** Each history is a sample of its own, followed by its example's call. */
export function rnnLoss(config: RnnConfig, batch: readonly SlangExample[]): Node {
  const labels = batch.flatMap((example) => historiesOf(example).map(() => example.label));
  const targets = oneHotTargets(labels, config.tokenCount, (label) => label);
  return crossEntropy(rnnLogits(config, batch), targets);
}
