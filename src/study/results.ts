// The file `results.json`, from which the report is drawn.

export const RESULTS_FORMAT = { format: "cipherpath-study", version: 1 } as const;

/**
 * `papers`: a random split, duplicates kept, the epoch chosen on the test data.
 * `strict`: unseen projects, no duplicates, exact match, the epoch chosen on validation data.
 */
export const PROTOCOLS = ["strict", "papers"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export type Paper = "Multi-HyLSTM" | "Embedding study";

/** A 95% confidence interval. */
export type Interval = readonly [low: number, high: number];

export interface StudyResults {
  readonly format: typeof RESULTS_FORMAT.format;
  readonly version: typeof RESULTS_FORMAT.version;
  readonly preset: { readonly name: string; readonly description: string };
  /** Whether any figure comes from a smaller run than its paper's. Such a figure says how, in `reduced`. */
  readonly isReduced: boolean;
  readonly data: { readonly projects: number; readonly sites: number };
  readonly experiments: readonly ExperimentResult[];
  /** The finished cells that the figures name. */
  readonly cells: readonly CellSummary[];
}

export interface ExperimentResult {
  /** As on the command line. */
  readonly name: string;
  readonly title: string;
  readonly tables: readonly Table[];
  readonly cases: readonly CaseResult[];
  readonly findings: readonly Finding[];
}

export interface Table {
  readonly title: string;
  /** Where the published figures stand, as in `Table 2`. A sweep of the user's has none. */
  readonly source?: { readonly paper: Paper; readonly part: string };
  /** A share runs from 0 to 1, and more is better. A rank starts at 1, and less is better. */
  readonly unit: "share" | "rank";
  readonly columns: readonly string[];
  readonly rows: readonly { readonly label: string; readonly entries: readonly Entry[] }[];
  readonly notes: readonly string[];
}

/** One for each column. What does not apply is absent: Codota has only `published`. */
export type Entry = { readonly published?: number } & { readonly [Key in Protocol]?: Figure };

export type Figure = Measured | NotRun;

export interface Measured {
  readonly status: "measured";
  readonly value: number;
  /** Absent for a rank, and where the test data is all of one owner. */
  readonly interval?: Interval;
  /** How many test cases it rests on. */
  readonly count: number;
  /** The `id` of its cell. */
  readonly cell: string;
  /** Each way in which the run was smaller than the paper's, as in `epochs 2, not 10`. */
  readonly reduced: readonly string[];
}

export interface NotRun {
  readonly status: "not run";
  readonly why: string;
}

/** One claim of a paper, as a difference between two groups of cells. */
export interface Finding {
  readonly claim: string;
  /** The difference that the paper reports, as a share. */
  readonly published: number;
  readonly verdicts: { readonly [Key in Protocol]?: Verdict };
}

export interface Verdict {
  /** It held if the whole interval is above 0, and did not if it is all below. */
  readonly outcome: "held" | "did not hold" | "inconclusive" | "not run";
  readonly difference?: number;
  readonly interval?: Interval;
  readonly isReduced: boolean;
  /** Set if the two sides had other amounts of training or data, as in `epochs 2 against 10`. */
  readonly unequal?: readonly string[];
}

/** What trained models suggest in one of the case studies. */
export interface CaseResult {
  readonly title: string;
  readonly source: { readonly paper: Paper; readonly part: string };
  /** The design choice that it is about. */
  readonly purpose: string;
  readonly sequences: readonly (readonly string[])[];
  readonly expected: string;
  readonly answers: readonly { readonly model: string; readonly answer: CaseAnswer | NotRun }[];
}

export interface CaseAnswer {
  readonly status: "measured";
  /** The three likeliest tokens. */
  readonly first: readonly string[];
  /** Of the expected token. Absent if training never saw it. */
  readonly rank?: number;
  /** The tokens of the input that the vocabulary lacks, and that the model therefore skipped. */
  readonly unknown: readonly string[];
  readonly cell: string;
  readonly reduced: readonly string[];
}

export interface CellSummary {
  readonly id: string;
  readonly label: string;
  readonly protocol: Protocol;
  readonly settings: Readonly<Record<string, number | string>>;
  readonly reduced: readonly string[];
  readonly trainingCases: number;
  /** After each epoch, the accuracy on the data that chooses the epoch. */
  readonly curve: readonly number[];
  /** Counted from 1. Without training, 0. */
  readonly chosenEpoch: number;
  readonly seconds: number;
}
