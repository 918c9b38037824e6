// What a model must offer for a cell to train and evaluate it, and what the cell lends it.

import type { Node } from "../tensor/graph.js";
import type { Random } from "../tensor/random.js";
import type { Tensor, Weights } from "../tensor/tensor.js";
import type { Tools } from "../training/run-stage.js";
import type { Cell } from "./design.js";

/** Tokens, as indices into a cell's vocabulary. */
export type Ids = readonly number[];

/** Where a call stands. `file` is relative to the project's folder. */
export interface Place {
  readonly project: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One question to a model. */
export interface Case {
  /**
   * One sequence for a single-sequence model, and a call's paths or histories for the others. Each runs toward the
   * call, and has at least one token. There is none where nothing known comes before the call.
   */
  readonly sequences: readonly Ids[];
  /** The token of the call, or `UNKNOWN_ID`. In sequence completion, the first of the wanted tokens. */
  readonly label: number;
  /** In sequence completion, the other wanted tokens. */
  readonly rest?: Ids;
  readonly place: Place;
}

/** It is given one batch at a time. */
export type Model = Scorer | Completer;

export interface Scorer {
  /** A score for each token: [cases, tokens]. Only their order counts. */
  scores(cases: readonly Case[]): Promise<Tensor>;
}

export interface Completer {
  complete(cases: readonly Case[]): Promise<Ids[]>;
}

/** One run of gradient descent. */
export interface Descent {
  /** The mean over the batch. */
  loss(batch: readonly Case[], random: Random): Node;
  /** The weights to start from. The others start at random. */
  inherit(): Promise<Weights>;
  readonly maxGradientNorm?: number;
  /** Whatever decides the weights beside the cell and its cases. */
  readonly alsoRestsOn?: readonly unknown[];
}

/** What the models of source text read beside the sites. */
export interface SourceInputs {
  /** The folder that holds each project's folder. */
  readonly sources: string;
  /** A folder, or a name on Hugging Face. */
  readonly checkpoint: string;
}

/** All that a model may learn from. */
export interface Lesson {
  readonly cell: Cell;
  readonly tokenCount: number;
  readonly training: Iterable<Case>;
  readonly tools: Tools;
  readonly source?: SourceInputs | undefined;
  /** Skip-gram over the cell's representation, as the parameter `EMBEDDINGS`: byte2vec, slice2vec or dep2vec. */
  embeddings(): Promise<Weights>;
  /** Runs `pretrainingEpochs` over single sequences, once for all cells that give the same name and network. */
  pretrain(name: string, descent: Descent): Promise<Weights>;
  /** Runs `epochs` over `training`, and gives the weights of the epoch that the protocol chooses. */
  fit(descent: Descent, modelOf: (weights: Weights) => Model): Promise<Weights>;
}

export type Learner = (lesson: Lesson) => Promise<Model>;
