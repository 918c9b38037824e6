// Which examples training sees, and how often.

import { createHash } from "node:crypto";
import type { Project } from "../corpus/dataset.js";
import type { Architecture } from "../models/config.js";
import type { Candidate, Example } from "../models/context.js";
import type { EncodedCandidate, EncodedExample, Vocabulary } from "../models/vocabulary.js";
import { UserError } from "../platform/errors.js";
import { isTestPath } from "../platform/test-code.js";
import { type Random, shuffled } from "../tensor/random.js";
import type { Settings } from "./settings.js";

export interface WeightedExample extends EncodedExample {
  /** The chance that an epoch includes it. */
  readonly weight: number;
  /** Whether its paths lead to a call, so that pretraining can use it. */
  readonly hasCallAsAnswer: boolean;
  /** The candidates as they were mined. */
  readonly offered: readonly Candidate[];
}

/**
 * No model learns a choice that a rule warns of. The papers' model also drops the code around one, as the papers do,
 * and has no way to rank anything but a call.
 */
export function isLearned({ task, weakness }: Example, architecture: Architecture): boolean {
  if (architecture !== "multi-hylstm") return weakness !== "answer";
  return weakness === undefined && (task === "method" || task === "constructor");
}

/** The choice ignores the seed, so that runs with different seeds can be compared. */
export function chooseValidationOwners(projects: readonly Project[], share: number): string[] {
  const owners = [...new Set(projects.filter(({ examples }) => examples.length > 0).map(({ owner }) => owner))];
  if (owners.length === 0) throw new UserError("the data has no examples in the train split");
  const count = Math.ceil(owners.length * share);
  if (count === owners.length) {
    throw new UserError(`no owner would be left to train on (the data has ${count}); lower --validation-share`);
  }
  return inHashOrder(owners).slice(0, count);
}

/** An order that looks random, and that a new name does not disturb. */
export function inHashOrder(names: Iterable<string>): string[] {
  const hash = (name: string): string => createHash("sha256").update(name).digest("hex");
  return [...new Set(names)].sort((a, b) => (hash(a) < hash(b) ? -1 : 1));
}

/** Thins large projects, so that a few libraries and their test suites do not speak for everyone. */
export function weighExamples(
  projects: readonly Project[],
  vocabulary: Vocabulary,
  settings: Settings,
): WeightedExample[] {
  const fileWeight = (file: string): number => (isTestPath(file) ? Math.min(1, settings.testWeight) : 1);
  const shared = new Map<Candidate, EncodedCandidate>();
  return projects.flatMap(({ examples }) => {
    const size = examples.reduce((sum, { file, task }) => sum + (task === "method" ? fileWeight(file) : 0), 0);
    const projectWeight = Math.min(1, settings.projectSize / size) ** settings.projectDamping;
    return examples.map((example) => ({
      ...vocabulary.encode(example, shared),
      label: example.label,
      hasCallAsAnswer: example.task !== "argument",
      weight: projectWeight * fileWeight(example.file),
      offered: example.candidates,
    }));
  });
}

export function sampleEpoch<Item extends { readonly weight: number }>(
  examples: readonly Item[],
  random: Random,
): Item[] {
  return shuffled(
    examples.filter(({ weight }) => random() < weight),
    random,
  );
}

/** Of nearly equal sizes: a last batch of two or three would give a noisy step. */
export function inBatches<T>(items: readonly T[], maxSize: number): T[][] {
  const count = Math.ceil(items.length / maxSize);
  const start = (batch: number): number => Math.floor((batch * items.length) / count);
  return Array.from({ length: count }, (_, batch) => items.slice(start(batch), start(batch + 1)));
}
