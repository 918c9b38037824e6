// The experiments of "Measurement of Embedding Choices on Cryptographic API Completion Tasks".

import { ANALOGIES } from "../../embeddings/analogies.js";
import { BASE } from "../design.js";
import { type Axis, type Experiment, grid, type Measure } from "../experiment.js";
import type { Table } from "../results.js";
import { DEP_BERT, DEP_TRANSFORMER, TOKEN_LEVEL } from "./designs.js";

export const from = (part: string): Table["source"] => ({ paper: "Embedding study", part });

const BRANCHES =
  "By the papers' protocol, accuracy on paths is in-set, as the paper allows for branches. The rest is exact.";
const { byte2vec, slice2vec, dep2vec } = TOKEN_LEVEL;

export const tokenEmbeddings: Experiment = {
  name: "embeddings",
  title: "One-hot vectors against byte2vec, slice2vec and dep2vec",
  tables: [
    grid({
      title: "The next call, by an LSTM",
      source: from("Table 5"),
      rows: Object.fromEntries([64, 128, 256, 512].map((hiddenSize) => [`${hiddenSize} units`, { hiddenSize }])),
      columns: TOKEN_LEVEL,
      published: [
        [49.78, 48.31, 66.39, 78.91, 86.0, 86.33],
        [53.01, 53.52, 68.51, 80.57, 84.81, 87.75],
        [54.91, 54.59, 70.35, 82.26, 84.57, 91.07],
        [55.8, 55.96, 71.78, 83.35, 86.34, 92.04],
      ],
      notes: [BRANCHES, "The findings are judged at 256 units."],
    }),
  ],
  claims: [
    { claim: "Dependence paths beat bytecode", points: 36.48, better: [dep2vec], worse: [byte2vec] },
    { claim: "Slices beat bytecode", points: 27.67, better: [slice2vec], worse: [byte2vec] },
    { claim: "Dependence paths beat slices", points: 8.81, better: [dep2vec], worse: [slice2vec] },
    { claim: "slice2vec beats one-hot", points: 11.91, better: [slice2vec], worse: [TOKEN_LEVEL["Slices, one-hot"]] },
    { claim: "dep2vec beats one-hot", points: 6.5, better: [dep2vec], worse: [TOKEN_LEVEL["Paths, one-hot"]] },
  ],
};

const COMPLETERS: Axis<Measure> = Object.fromEntries(
  Object.entries(TOKEN_LEVEL).map(([label, { model, reads }]) => [
    label,
    { model: model === "lstm" ? "seq2seq" : "one-hot-seq2seq", reads },
  ]),
);

export const sequences: Experiment = {
  name: "sequences",
  title: "Sequence completion",
  tables: [
    grid({
      title: "A sequence's second half, by an LSTM encoder-decoder",
      source: from("Table 6"),
      rows: { "256 units": {} },
      columns: COMPLETERS,
      published: [[43.61, 44.63, 64.1, 85.02, 82.94, 89.23]],
      notes: [
        "An answer is right only if every token is, and it ends where it should.",
        "Rare tokens are skipped in both halves, and a call with nothing before it is not asked, " +
          "so each representation has its own cases.",
        BRANCHES,
      ],
    }),
  ],
  claims: [
    {
      claim: "In sequence completion, dependence paths beat bytecode",
      points: 44.6,
      better: [{ model: "seq2seq", reads: "path" }],
      worse: [{ model: "seq2seq", reads: "bytecode" }],
    },
  ],
};

export const transformers: Experiment = {
  name: "transformers",
  title: "Transformers with and without masked-language pretraining",
  tables: [
    grid({
      title: "The next call, by a Transformer",
      source: from("Table 7"),
      rows: { Small: {}, Base: BASE },
      columns: {
        "Transformer + byte2vec": { model: "transformer", reads: "bytecode" },
        byteBERT: { model: "bert", reads: "bytecode" },
        "Transformer + slice2vec": { model: "transformer", reads: "slice" },
        sliceBERT: { model: "bert", reads: "slice" },
        "Transformer + dep2vec": DEP_TRANSFORMER,
        depBERT: DEP_BERT,
      },
      published: [
        [44.38, 45.21, 83.37, 84.15, 90.96, 91.07],
        [56.76, 57.59, 84.8, 84.83, 92.8, 93.52],
      ],
      notes: [BRANCHES],
    }),
  ],
  claims: [
    {
      claim: "On paths, pretraining helps Transformer-small",
      points: 0.11,
      better: [DEP_BERT],
      worse: [DEP_TRANSFORMER],
    },
    {
      claim: "depBERT beats byteBERT",
      points: 45.86,
      better: [DEP_BERT],
      worse: [{ model: "bert", reads: "bytecode" }],
    },
  ],
};

/** Each set's share of the 813,737 cases of the largest, in Table 8. */
const SET_4 = { trainingShare: 0.119 };
const SET_5 = { trainingShare: 0.108 };
export const SET_6 = { trainingShare: 0.032 };
const SMALLER_SETS: Axis = { "App set 4": SET_4, "App set 5": SET_5, "App set 6": SET_6 };
const SETS =
  "An app set is as large a share of our training calls as the paper's is of its set 3: 11.9%, 10.8% or 3.2%.";

export const crossProject: Experiment = {
  name: "cross-project",
  title: "Pretraining across projects, and with scarce data",
  tables: [
    grid({
      title: "Transformer-small on the paths of new projects",
      source: from("Table 8"),
      all: { exam: "newProjects" },
      rows: { "App set 3": {}, ...SMALLER_SETS },
      columns: { "Transformer + dep2vec": DEP_TRANSFORMER, depBERT: DEP_BERT },
      published: [
        [97.23, 98.24],
        [98.66, 99.54],
        [95.09, 96.78],
        [83.34, 88.44],
      ],
      notes: [SETS, "Embeddings and pretraining see all the training calls."],
    }),
    grid({
      title: "Transformer-small on the bytecode of new projects",
      source: from("Table 9"),
      all: { exam: "newProjects", reads: "bytecode" },
      rows: { "App set 3": {}, ...SMALLER_SETS },
      columns: { "Transformer + byte2vec": { model: "transformer" }, byteBERT: { model: "bert" } },
      published: [
        [79.72, 80.0],
        [86.91, 87.21],
        [77.46, 77.96],
        [65.05, 67.41],
      ],
      notes: [SETS],
    }),
  ],
  claims: [
    {
      claim: "With scarce data, pretraining helps on new projects",
      points: 5.1,
      better: [{ ...DEP_BERT, ...SET_6, exam: "newProjects" }],
      worse: [{ ...DEP_TRANSFORMER, ...SET_6, exam: "newProjects" }],
    },
  ],
};

const scarce = (model: Measure["model"], reads: Measure["reads"]): Measure[] => [
  { model, reads, ...SET_6, exam: "newProjects" },
];

export const codeModels: Experiment = {
  name: "code-models",
  title: "CodeBERT and GraphCodeBERT",
  tables: [
    grid({
      title: "The next call, from source text",
      source: from("Table 10"),
      all: { exam: "newProjects" },
      rows: SMALLER_SETS,
      columns: {
        "GraphCodeBERT, method": { model: "graphcodebert", reads: "method" },
        "GraphCodeBERT, class": { model: "graphcodebert", reads: "class" },
        "CodeBERT, method": { model: "codebert", reads: "method" },
        "CodeBERT, class": { model: "codebert", reads: "class" },
      },
      published: [
        [60.45, 39.87, 41.72, 30.82],
        [64.53, 37.83, 41.29, 31.8],
        [54.84, 35.25, 36.6, 31.32],
      ],
      notes: [SETS, "The findings are judged on set 6."],
    }),
  ],
  claims: [
    {
      claim: "GraphCodeBERT beats CodeBERT",
      points: 18.24,
      better: scarce("graphcodebert", "method"),
      worse: scarce("codebert", "method"),
    },
    {
      claim: "For GraphCodeBERT, the method beats the class as a context",
      points: 19.59,
      better: scarce("graphcodebert", "method"),
      worse: scarce("graphcodebert", "class"),
    },
  ],
};

export const analogies: Experiment = {
  name: "analogies",
  title: "Analogy tests",
  tables: [
    grid({
      title: "The rank of the right token",
      source: from("Tables 11 and 12"),
      unit: "rank",
      all: { model: "skip-gram" },
      rows: Object.fromEntries(
        ANALOGIES.map(({ category, name, isFromPaper }, analogy) => [
          `${category}: ${name}${isFromPaper ? " (Table 11)" : ""}`,
          { analogy },
        ]),
      ),
      columns: { dep2vec: { reads: "path" }, slice2vec: { reads: "slice" }, byte2vec: { reads: "bytecode" } },
      published: [
        [2, 2, 50],
        [2, 4, 14],
        [3, 13, 41],
        [1, 2, 42],
        [2, 65, 2],
        [20, 3, 8],
        [9, 204, 385],
        [4, 239, 355],
        [1, 94, 5],
        [1, 49, 16],
        [15, 84, 2],
        [9, 95, 249],
        [2, 326, 191],
        [9, 278, 419],
      ],
      notes: [
        "The paper prints four of its tests, and does not say which row is which. Only the categories correspond.",
        "The paper's mean ranks are 5.7, 104 and 127, among 4,543 tokens.",
      ],
    }),
  ],
};
