// HyLSTM, the model of one path: section 3.3.1 of the Multi-HyLSTM paper.

import { add, crossEntropy, gather, indices, type Node } from "../tensor/graph.js";
import { addAt, zeros } from "../tensor/tensor.js";
import { dense, type Layer, layer } from "./layers.js";
import { type LstmConfig, type Path, runLstm } from "./lstm.js";
import { type EncodedExample, targetToken, UNKNOWN_ID } from "./vocabulary.js";

/** α of Equation 5. At either end, one head is left: those are the two plain LSTMs of section 4.2.1. */
const FAR_WEIGHTS = { "token-level": 1, "far-near": 0.5, "sequence-level": 0 } as const;
export type PathLoss = keyof typeof FAR_WEIGHTS;

export interface PathSample {
  readonly path: Path;
  readonly call: number;
}

/** FCL₁, which predicts the call from a path's last state (Equations 4 and 6). */
export const farLayer = (config: LstmConfig): Layer => layer("far", config.tokenCount, config.lstmSize);

/** FCL₂, which predicts each next token (Equation 3). */
export const nearLayer = (config: LstmConfig): Layer => layer("near", config.tokenCount, config.lstmSize);

/** The paper has no context without a path. We give such a context one path, of the unknown token. */
export const atLeastOnePath = (paths: readonly Path[]): readonly Path[] => (paths.length > 0 ? paths : [[UNKNOWN_ID]]);

export const samplesOf = (paths: readonly Path[], call: number): PathSample[] =>
  atLeastOnePath(paths).map((path) => ({ path, call }));

/** Equation 5, averaged over the batch's paths, each of which is followed by its example's call. */
export function farNearLoss(config: LstmConfig, batch: readonly EncodedExample[]): Node {
  const samples = batch.flatMap((example) => samplesOf(example.paths, targetToken(example)));
  return pathLoss(config, samples, "far-near");
}

export function pathLoss(config: LstmConfig, samples: readonly PathSample[], loss: PathLoss): Node {
  const { tokenCount } = config;
  const farWeight = FAR_WEIGHTS[loss];
  const { states, steps, ends } = runLstm(
    config,
    samples.map(({ path }) => path),
  );

  // α L(oₙ, xₙ)
  const far = (): Node => {
    const rows = new Map([...new Set(ends)].map((end, row) => [end, row]));
    const targets = zeros([rows.size, tokenCount]);
    for (const [index, { call }] of samples.entries()) {
      const row = rows.get(ends[index] as number) as number;
      addAt(targets.data, row * tokenCount + call, farWeight / samples.length);
    }
    const logits = dense(gather(states, indices([...rows.keys()])), farLayer(config)); // Equation 4: [ends, tokens]
    return crossEntropy(logits, targets);
  };
  // (1 − α) Σ L(sᵢ, xᵢ) / n
  const near = (): Node => {
    const targets = zeros([states.shape[0], tokenCount]);
    samples.forEach(({ path, call }, index) => {
      steps[index]?.forEach((row, step) => {
        const next = path[step + 1] ?? call;
        addAt(targets.data, row * tokenCount + next, (1 - farWeight) / path.length / samples.length);
      });
    });
    return crossEntropy(dense(states, nearLayer(config)), targets); // Equation 3: [prefixes, tokens]
  };
  if (loss === "far-near") return add(far(), near());
  return loss === "token-level" ? far() : near();
}
