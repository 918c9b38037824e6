import fc from "fast-check";
import { expect, test } from "vitest";
import { NGram } from "../../src/models/slang/ngram.js";
import { rnnLogits, rnnLoss } from "../../src/models/slang/rnn.js";
import { slangProbabilities } from "../../src/models/slang/slang.js";
import { parametersOf } from "../../src/tensor/graph.js";
import { rowOf, zeros } from "../../src/tensor/tensor.js";
import { backend, expectClose, expectTrueGradients, randomWeights } from "../support/tensors.js";

const after = (history, label) => ({ histories: [history], label });
const likeliest = (probabilities) => probabilities.indexOf(Math.max(...probabilities));

test("Witten-Bell smoothing gives the shares worked out by hand", () => {
  const bigram = new NGram(2, 4, [after([1], 2), after([1], 2), after([1], 3), after([2], 1)]);
  // With no context: (count + 3 kinds × ¼) / (4 + 3). After 1: (count + 2 kinds × that) / (3 + 2).
  const alone = [0.75, 1.75, 2.75, 1.75].map((mass) => mass / 7);
  expectClose(bigram.probabilities([3]), alone, 1e-6);
  const expected = [0, 0, 2, 1].map((count, token) => (count + 2 * alone[token]) / 5);
  expectClose(bigram.probabilities([3, 3, 1]), expected, 1e-6);
});

test("any history gets a distribution with no zero in it", () => {
  const token = fc.nat(4);
  const history = fc.array(token, { maxLength: 10 });
  const training = fc.array(fc.record({ histories: fc.array(history, { maxLength: 3 }), label: token }));
  const property = fc.property(fc.integer({ min: 3, max: 5 }), training, history, (order, examples, asked) => {
    const probabilities = new NGram(order, 5, examples).probabilities(asked);
    expect(Math.min(...probabilities)).toBeGreaterThan(0);
    expect(probabilities.reduce((sum, share) => sum + share)).toBeCloseTo(1, 5);
  });
  fc.assert(property, { seed: 1 });
});

test("the order decides how far back an n-gram sees", () => {
  const training = [after([1, 3, 3, 3], 1), after([2, 3, 3, 3], 2), after([2, 3, 3, 3], 2)];
  expect([3, 4, 5].map((order) => likeliest(new NGram(order, 4, training).probabilities([1, 3, 3, 3])))).toEqual([
    2, 2, 1,
  ]);
});

test("a call with no object is predicted from what starts a history", () => {
  const ngram = new NGram(3, 3, [{ histories: [], label: 1 }, after([1], 2), after([1], 2)]);
  expect(likeliest(slangProbabilities([{ histories: [] }], zeros([1, 3]), ngram).data)).toBe(1);
});

const CONFIG = { tokenCount: 4, hiddenSize: 3 };
const BATCH = [{ histories: [[1, 2], [1], []], label: 3 }, { histories: [], label: 1 }, after([1, 2, 3], 0)];

test("the RNN's gradients are true", () => expectTrueGradients(rnnLoss(CONFIG, BATCH)));

test("the answer is the mean over both models and all histories, whatever else is in the batch", async () => {
  const weights = randomWeights(parametersOf(rnnLogits(CONFIG, BATCH)));
  const logitsOf = async (batch) => (await backend.run([rnnLogits(CONFIG, batch)], weights))[0];
  const ngram = new NGram(3, CONFIG.tokenCount, BATCH);
  const combined = slangProbabilities(BATCH, await logitsOf(BATCH), ngram);

  for (const [row, { histories }] of BATCH.entries()) {
    const parts = [];
    for (const history of histories.length > 0 ? histories : [[]]) {
      const alone = [{ histories: [history] }];
      parts.push(ngram.probabilities(history), slangProbabilities(alone, await logitsOf(alone)).data);
    }
    const mean = parts[0].map((_, token) => parts.reduce((sum, part) => sum + part[token], 0) / parts.length);
    expectClose(rowOf(combined, row), mean, 1e-6);
  }
});
