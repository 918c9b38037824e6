import { expect, test } from "vitest";
import { labelOf, MODELS } from "../../src/study/design.js";
import { designsOf } from "../../src/study/experiment.js";
import { EXPERIMENTS } from "../../src/study/experiments/all.js";
import { MAIN_DESIGNS } from "../../src/study/experiments/designs.js";
import { sweepOf } from "../../src/study/experiments/sweeps.js";
import { planCell, planCells } from "../../src/study/plan.js";
import { PROTOCOLS } from "../../src/study/results.js";
import { tabulate } from "../../src/study/tabulate.js";

const choicesOf = (preset) => ({
  preset,
  set: {},
  inputsOf: ({ model }) => ({
    data: { folder: "data", fingerprint: "1" },
    apps: {},
    source: model.endsWith("codebert") ? { checkpoint: `microsoft/${model}-base` } : undefined,
  }),
});
const named = (...names) => EXPERIMENTS.filter(({ name }) => names.includes(name));

test("every experiment asks each model to read what it can", () => {
  expect(EXPERIMENTS.flatMap(designsOf).filter(({ model, reads }) => !MODELS[model].reads.includes(reads))).toEqual([]);
});

test("each claim's margin is the one in its paper's tables", () => {
  const published = new Map();
  const keyOf = (measure) => [labelOf(measure), measure.exam, measure.contexts].join();
  for (const { rows } of EXPERIMENTS.filter(({ name }) => name !== "slang").flatMap(({ tables }) =>
    tables.toReversed(),
  )) {
    for (const { measure, published: figure } of rows.flatMap(({ entries }) => entries)) {
      if (measure) published.set(keyOf(measure), [...(published.get(keyOf(measure)) ?? []), figure]);
    }
  }
  // Both papers give a figure for some models.
  const claims = EXPERIMENTS.filter(({ name }) => name !== "slang").flatMap(({ claims = [] }) => claims);
  for (const { claim, points, better, worse } of claims) {
    const [higher, lower] = [better, worse].map(([measure]) => published.get(keyOf(measure)));
    expect(
      higher.flatMap((high) => lower.map((low) => Math.round((high - low) * 1e4) / 100)),
      claim,
    ).toContain(points);
  }
});

test("the paper preset reduces nothing, and the quick one says that it reduces everything", () => {
  const reductionsBy = (preset) => planCells(EXPERIMENTS, PROTOCOLS, choicesOf(preset)).map(({ reduced }) => reduced);
  expect(reductionsBy("paper").flat()).toEqual([]);
  expect(reductionsBy("quick").filter(({ length }) => length === 0)).toEqual([]);
});

test("a cell that several tables show is planned once", () => {
  const count = (...names) => planCells(named(...names), ["strict"], choicesOf("paper")).length;
  expect([count("losses"), count("embeddings"), count("losses", "embeddings", "cases")]).toEqual([3, 24, 28]);
});

test("overnight, the main cells come first, strictly, at full size on all the data", () => {
  const first = planCells(EXPERIMENTS, PROTOCOLS, choicesOf("overnight")).slice(0, MAIN_DESIGNS.length);
  expect(first.map(({ label }) => label)).toEqual(MAIN_DESIGNS.map((design) => `${labelOf(design)} (strict)`));
  for (const { cell } of first) {
    expect(cell.settings).toMatchObject({ maxCalls: 0, maxTestCalls: 0, embeddingSize: 300, maxLength: 10 });
    expect(cell.settings.epochs).toBeGreaterThanOrEqual(10);
  }
});

test("the rows of a sweep differ only in what is swept", () => {
  const sweep = sweepOf({ model: "lstm", reads: "slice" }, { hiddenSize: [256, 512] });
  const [small, large] = planCells([sweep], ["strict"], choicesOf("overnight")).map(({ cell }) => cell.settings);
  expect(large).toEqual({ ...small, hiddenSize: 512 });
});

test.each([
  [[90, 80, 70], "held"],
  [[50, 41, 30], "did not hold"],
  [[90, 40, 60], "inconclusive"],
])("against 70, 61 and 50, the scores %j give: %s", (rights, outcome) => {
  const lookUp = (measure, protocol) => {
    const scores = measure.model === "hylstm" ? rights : [70, 61, 50];
    const test = scores.map((exact, index) => ({ group: `${index}`, isKnown: true, total: 100, exact, inSet: 100 }));
    return { ...planCell(measure, protocol, choicesOf("paper")), status: "finished", result: { exams: { test } } };
  };
  const { findings, tables } = tabulate(named("losses")[0], lookUp, []);
  expect(findings[0].verdicts.strict.outcome).toBe(outcome);
  // No case is unknown, and every answer is in its set.
  expect(findings[2].verdicts.strict.outcome).toBe("not run");
  expect(tables[0].rows[2].entries[1]).toMatchObject({
    published: 0.9077,
    strict: { value: 181 / 300 },
    papers: { value: 1 },
  });
});

test("a verdict says if its sides had other amounts of training or data", () => {
  const test = ["a", "b"].map((group) => ({ group, isKnown: false, total: 2, exact: 1, inSet: 1 }));
  const unequalBy = (preset) => {
    const lookUp = (measure, protocol) => {
      const planned = planCell(measure, protocol, choicesOf(preset));
      const result = { exams: { test, newProjects: test } };
      return planned.status === "planned" ? { ...planned, status: "finished", result } : planned;
    };
    return EXPERIMENTS.flatMap((experiment) => tabulate(experiment, lookUp, []).findings).flatMap(
      ({ claim, verdicts }) =>
        Object.entries(verdicts).flatMap(([protocol, { unequal }]) => (unequal ? [[claim, protocol, ...unequal]] : [])),
    );
  };
  const fewerCalls = ["max-calls unlimited against 5000", "max-test-calls unlimited against 1000"];
  expect(unequalBy("paper")).toEqual([]);
  expect(unequalBy("overnight")).toEqual([
    ["Five paths beat one, for BERT", "strict", "epochs 2 against 10"],
    ["HyLSTM beats DepBERT", "strict", "epochs 14 against 10"],
    ["HyLSTM beats DepBERT", "papers", "epochs 10 against 3", ...fewerCalls],
    ["depBERT beats byteBERT", "strict", "epochs 10 against 3", ...fewerCalls],
  ]);
});
