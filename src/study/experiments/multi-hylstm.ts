// The experiments of "Specializing Neural Networks for Cryptographic Code Completion Applications".

import { type Axis, type Experiment, grid, type Measure } from "../experiment.js";
import type { Table } from "../results.js";
import {
  DEP_BERT,
  HYLSTM,
  LOSSES,
  MULTI_HYLSTM,
  PRETRAINED_HYLSTM,
  SEQUENCE_LOSS,
  SLANG,
  TOKEN_LOSS,
} from "./designs.js";

const from = (part: string): Table["source"] => ({ paper: "Multi-HyLSTM", part });
const unknown = (measure: Measure): Measure => ({ ...measure, contexts: "unknown" });

const CONTEXTS: Axis = { Unknown: { contexts: "unknown" }, Known: { contexts: "known" }, All: {} };
const IN_SET = "By the papers' protocol this is in-set accuracy. A case is known if training had the same input.";
const ALREADY_NEW = "The strict test is already of new projects, so the strict figures are those of the table before.";

export const losses: Experiment = {
  name: "losses",
  title: "HyLSTM against LSTMs with token-level and sequence-level loss",
  tables: [
    grid({
      title: "The three losses",
      source: from("Table 2"),
      rows: CONTEXTS,
      columns: LOSSES,
      published: [
        [56.94, 43.21, 57.13],
        [99.86, 99.81, 96.98],
        [93.0, 90.77, 90.62],
      ],
      notes: [IN_SET],
    }),
    grid({
      title: "The three losses, on new projects",
      source: from("Table 4"),
      all: { exam: "newProjects" },
      rows: CONTEXTS,
      columns: LOSSES,
      published: [
        [76.4, 70.78, 66.17],
        [99.34, 98.91, 91.77],
        [92.37, 90.36, 83.99],
      ],
      notes: [ALREADY_NEW],
    }),
  ],
  claims: [
    { claim: "The far-near loss beats the token-level loss", points: 2.23, better: [HYLSTM], worse: [TOKEN_LOSS] },
    {
      claim: "The far-near loss beats the sequence-level loss",
      points: 2.38,
      better: [HYLSTM],
      worse: [SEQUENCE_LOSS],
    },
    {
      claim: "On unknown paths, the far-near loss beats the token-level loss",
      points: 13.73,
      better: [unknown(HYLSTM)],
      worse: [unknown(TOKEN_LOSS)],
    },
  ],
};

const MULTI_BERT: Measure = { model: "bert", reads: "paths" };
const ATTENTION: Measure = { model: "attention-hylstm", reads: "paths" };

export const multiPath: Experiment = {
  name: "multi-path",
  title: "Five paths against one",
  tables: [
    grid({
      title: "Multi-path and single-path models",
      source: from("Table 5"),
      rows: CONTEXTS,
      columns: {
        "Multi-HyLSTM (avg.)": MULTI_HYLSTM,
        "Multi-HyLSTM (att.)": ATTENTION,
        "HyLSTM (path embedding)": PRETRAINED_HYLSTM,
        DepBERT: DEP_BERT,
        "Multi-BERT": MULTI_BERT,
      },
      published: [
        [83.02, 80.71, 74.44, 55.73, 76.07],
        [99.59, 99.74, 99.84, 99.48, 96.52],
        [98.99, 99.06, 95.79, 92.49, 95.78],
      ],
      notes: [IN_SET, "One path is known more often than five together, so only the last row compares like with like."],
    }),
    grid({
      title: "Multi-HyLSTM on new projects",
      source: from("Table 7"),
      all: { ...MULTI_HYLSTM, exam: "newProjects" },
      rows: CONTEXTS,
      columns: { Social: null, Weather: null, Personalization: null, "Other categories": {} },
      published: [
        [97.23, 95.28, 99.21, 97.32],
        [99.95, 100, 99.83, 99.73],
        [98.64, 97.64, 99.61, 98.86],
      ],
      notes: ["Projects have no store category, so ours stand beside the paper's mixed set.", ALREADY_NEW],
    }),
  ],
  claims: [
    { claim: "Five paths beat one, for HyLSTM", points: 3.2, better: [MULTI_HYLSTM], worse: [PRETRAINED_HYLSTM] },
    { claim: "Five paths beat one, for BERT", points: 3.29, better: [MULTI_BERT], worse: [DEP_BERT] },
    {
      claim: "On unknown paths, pretraining helps HyLSTM",
      points: 17.5,
      better: [unknown(PRETRAINED_HYLSTM)],
      worse: [unknown(HYLSTM)],
    },
    { claim: "HyLSTM beats DepBERT", points: 3.3, better: [PRETRAINED_HYLSTM], worse: [DEP_BERT] },
    {
      claim: "On unknown cases, the average beats attention",
      points: 2.31,
      better: [unknown(MULTI_HYLSTM)],
      worse: [unknown(ATTENTION)],
    },
  ],
};

export const slang: Experiment = {
  name: "slang",
  title: "Multi-HyLSTM against SLANG",
  tables: [
    grid({
      title: "Exact top-1 accuracy",
      source: from("Figure 7"),
      all: { isExact: true },
      rows: { "128 units": { hiddenSize: 128 }, "256 units": {}, "512 units": { hiddenSize: 512 } },
      columns: {
        "SLANG, 3-gram": SLANG,
        "SLANG, 4-gram": { ...SLANG, order: 4 },
        "SLANG, 5-gram": { ...SLANG, order: 5 },
        "Multi-HyLSTM": MULTI_HYLSTM,
      },
      published: [[], [77.44, 77.44, 77.44], [undefined, undefined, undefined, 91.41]],
      notes: ["The paper's text gives only each side's best figure, and says that the order makes no difference."],
    }),
  ],
  claims: [
    {
      claim: "Multi-HyLSTM beats SLANG (here at one size, in the paper each at its best)",
      points: 13.97,
      better: [{ ...MULTI_HYLSTM, isExact: true }],
      worse: [3, 4, 5].map((order) => ({ ...SLANG, order })),
    },
  ],
};

export const apps: Experiment = {
  name: "apps",
  title: "The test apps, with and without the return type",
  tables: [
    grid({
      title: "Exact top-1 accuracy on the test apps",
      source: from("Table 1"),
      all: { ...MULTI_HYLSTM, isExact: true },
      rows: { Business: null, Finance: null, Communication: null, Total: {} },
      columns: {
        Codota: null,
        "Multi-HyLSTM, without the return type": { exam: "apps" },
        "Multi-HyLSTM, with the return type": { exam: "appsWithReturnType" },
      },
      published: [
        [66.67, 89.39, 98.49],
        [65.66, 90.91, 97.98],
        [62.5, 86.25, 97.59],
        [64.9, 88.98, 97.96],
      ],
      notes: [
        "The paper has 245 calls from nine apps. Ours are the calls that were given, so the two need not match.",
        "A listed call is asked even if a rule warns of its code, although training has seen no such code.",
        "By either protocol, a call is asked even if training holds a copy of its file.",
      ],
    }),
  ],
};
