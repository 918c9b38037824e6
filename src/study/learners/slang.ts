import { NGram } from "../../models/slang/ngram.js";
import { rnnLogits, rnnLoss } from "../../models/slang/rnn.js";
import { type SlangExample, slangProbabilities } from "../../models/slang/slang.js";
import type { Weights } from "../../tensor/tensor.js";
import type { Case, Learner, Scorer } from "../learner.js";
import { scorerOf } from "./classifier.js";

export const slang: Learner = async (lesson) => {
  const { tokenCount, cell, training } = lesson;
  const config = { tokenCount, hiddenSize: cell.settings.hiddenSize };
  const rnn = scorerOf(lesson, (batch) => rnnLogits(config, examplesOf(batch)));
  const modelOf = (weights: Weights, ngram?: NGram): Scorer => ({
    scores: async (batch) => {
      const logits = await rnn(weights).scores(batch);
      return slangProbabilities(examplesOf(batch), logits, ngram);
    },
  });
  // The RNN's epoch is chosen without the n-grams, so that one RNN serves every order.
  const weights = await lesson.fit(
    { loss: (batch) => rnnLoss(config, examplesOf(batch)), inherit: async () => new Map() },
    modelOf,
  );
  return modelOf(weights, new NGram(cell.settings.order, tokenCount, examplesOf([...training])));
};

const examplesOf = (cases: readonly Case[]): SlangExample[] =>
  cases.map(({ sequences, label }) => ({ histories: sequences, label }));
