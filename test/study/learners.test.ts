import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadAsset } from "../../src/node/assets.js";
import { Course } from "../../src/study/cell/course.js";
import { examineOnApps } from "../../src/study/cell/exams.js";
import { cellOf, isTransformer } from "../../src/study/design.js";
import { LEARNERS } from "../../src/study/learners/all.js";
import { scoresOf } from "../../src/study/tallies.js";
import { Kernel } from "../../src/tensor/kernel.js";
import { accuracyIn } from "../../src/training/confidence.js";
import { scratchFolder } from "../support/scratch.js";
import { backend } from "../support/tensors.js";

const LABELS = ["T.w():void", "T.x():int", "T.y():void", "T.z():int"];
const SMALL = { embeddingSize: 8, hiddenSize: 16, layers: 1, heads: 2, minCount: 1, batchSize: 16, learningRate: 0.03 };
const SHORT = { epochs: 12, pretrainingEpochs: 2, embeddingEpochs: 0 };

/** Each of two tokens narrows the four calls to two. A slice has both, and each path or history one. */
const CALLS = Array.from({ length: 64 }, (_, line) => {
  const [first, second] = [["a", "b"][(line >> 1) % 2], ["c", "d"][line % 2]];
  const paths = [[first, "step"], [second]];
  const seen = { slice: [first, second], paths, allPaths: paths, histories: paths };
  return { project: "p", group: "g", file: "A.java", line, column: 1, label: LABELS[line % 4], ...seen };
});

async function trained(model, reads, { settings, calls = CALLS, models = scratchFolder(), report = () => {} } = {}) {
  const tools = { backend, newKernel: () => Kernel.load(loadAsset), report };
  const cell = cellOf({ model, reads, ...SMALL, ...SHORT, ...settings }, "strict");
  const course = new Course(cell, () => ({ training: calls, choosing: calls.slice(0, 4) }), { tools, models });
  const learned = await LEARNERS[model](course);
  const cases = course.encoding.cases(calls);
  return {
    course,
    learned,
    cases,
    accuracy: accuracyIn(scoresOf(await course.examinerOf(cases).tally(learned), false)),
  };
}

test.each([
  ["one-hot-lstm", "slice", 1],
  ["lstm", "slice", 1],
  ["sequence-loss-lstm", "slice", 1],
  ["hylstm", "slice", 1],
  ["transformer", "slice", 1],
  ["pretrained-hylstm", "path", 0.5],
  ["multi-hylstm", "paths", 1],
  ["attention-hylstm", "paths", 1],
  ["bert", "paths", 1],
  ["slang", "histories", 1],
])("%s learns all that %s can tell", async (model, reads, best) => {
  // With BERT's small starting weights, a narrow Transformer hardly gets going.
  const settings = isTransformer({ model }) ? { hiddenSize: 64, learningRate: 0.003, epochs: 30 } : {};
  expect((await trained(model, reads, { settings })).accuracy).toBe(best);
});

test.each(["seq2seq", "one-hot-seq2seq"])("%s writes second halves of several lengths, and stops", async (model) => {
  const slices = [["a"], ["b", "c", "d"], ["c", "b", "a", "d", "d"], ["d", "b", "a", "c", "d"]];
  const calls = CALLS.map((call) => ({ ...call, slice: slices[call.line % 4] }));
  const { course, learned, cases } = await trained(model, "slice", { calls, settings: { layers: 2, epochs: 25 } });
  const written = await learned.complete(cases.slice(0, 4));
  expect(written.map((ids) => ids.map((id) => course.encoding.tokens[id]))).toEqual([
    [LABELS[0]],
    ["d", LABELS[1]],
    ["d", "d", LABELS[2]],
    ["c", "d", LABELS[3]],
  ]);
});

test("the return type rules out calls, and a listed call that was not mined counts as wrong", async () => {
  const { course, learned } = await trained("multi-hylstm", "paths");
  // These paths leave two calls, of different types.
  const calls = CALLS.slice(0, 4).map((call) => ({ ...call, paths: call.paths.slice(0, 1) }));
  const exams = await examineOnApps(course, learned, { calls, missed: ["other"] });
  expect(accuracyIn(scoresOf(exams.apps, false))).toBe(2 / 5);
  expect(accuracyIn(scoresOf(exams.appsWithReturnType, false))).toBe(4 / 5);
});

test("cells share a pretraining, but not one of other data or settings", async () => {
  const models = scratchFolder();
  const pretrains = async (model, reads, { settings, calls } = {}) => {
    const lines = [];
    await trained(model, reads, {
      models,
      calls,
      settings: { epochs: 1, ...settings },
      report: (line) => lines.push(line),
    });
    return lines.some((line) => line.includes("pretraining"));
  };
  expect(await pretrains("multi-hylstm", "paths")).toBe(true);
  expect(await pretrains("attention-hylstm", "paths")).toBe(false);
  expect(await pretrains("pretrained-hylstm", "path", { settings: { trainingShare: 0.5, epochs: 2 } })).toBe(false);
  expect(await pretrains("multi-hylstm", "paths", { settings: { embeddingEpochs: 1 } })).toBe(true);
  expect(await pretrains("multi-hylstm", "paths", { calls: CALLS.slice(1) })).toBe(true);
});

test("a cell that is stopped goes on from its last epoch, to the same model and curve", async () => {
  const [models, lines, settings] = [scratchFolder(), [], { epochs: 4 }];
  const stop = (line) => {
    if (line.startsWith("training 2/4")) throw new Error("stopped");
  };
  await expect(trained("lstm", "slice", { models, settings, report: stop })).rejects.toThrow("stopped");
  const resumed = await trained("lstm", "slice", { models, settings, report: (line) => lines.push(line) });
  const unbroken = await trained("lstm", "slice", { settings });

  expect(lines[0]).toBe("training: resuming after epoch 2 of 4");
  expect(resumed.course.fitted).toEqual(unbroken.course.fitted);
  expect(await resumed.learned.scores(resumed.cases)).toEqual(await unbroken.learned.scores(unbroken.cases));
  expect(readdirSync(models).filter((name) => name.endsWith(".checkpoint"))).toEqual([]);
});
