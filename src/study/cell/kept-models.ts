import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Weights } from "../../tensor/tensor.js";
import { type CheckpointFile, loadCheckpoint, saveCheckpoint } from "../../training/checkpoint.js";

export interface Trained {
  readonly weights: Weights;
  readonly epoch: number;
  readonly curve: readonly number[];
}

/**
 * Trains once for all cells, in this run or a later one, whose weights have this fingerprint. Two workers that need
 * them at one time both train, which takes no longer than waiting.
 */
export async function keptModel(
  folder: string,
  fingerprint: string,
  train: (checkpoint: CheckpointFile) => Promise<Trained>,
): Promise<Trained> {
  const fileOf = (suffix: string): CheckpointFile => ({
    path: join(folder, fingerprint.slice(0, 24) + suffix),
    fingerprint,
  });
  const [finished, unfinished] = [fileOf(".weights"), fileOf(".checkpoint")];

  const kept = await loadCheckpoint(finished);
  if (kept) return { weights: kept.tensors, epoch: kept.progress.bestEpoch, curve: kept.progress.curve };
  const trained = await train(unfinished);
  // Without the optimiser's state, the file is a fifth of the size.
  const { weights, epoch, curve } = trained;
  const progress = { epochs: curve.length, steps: 0, bestEpoch: epoch, bestAccuracy: curve[epoch - 1] ?? 0, curve };
  await saveCheckpoint(finished, { progress, tensors: weights });
  rmSync(unfinished.path, { force: true });
  return trained;
}
