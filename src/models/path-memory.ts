import { constant, gather, indices, type Node } from "../tensor/graph.js";
import { addAt, rowOf, type Tensor, zeros } from "../tensor/tensor.js";
import type { ModelConfig } from "./config.js";
import { atLeastOnePath } from "./hylstm.js";
import { runLstm } from "./lstm.js";

/** About a kilobyte each. */
const MAX_REMEMBERED = 2000;

/** The LSTM's last state for each path that a served model has read. Most paths come up again and again. */
export class PathMemory {
  readonly #states = new Map<string, Float32Array>();

  constructor(
    private readonly config: ModelConfig,
    private readonly run: (node: Node) => Tensor,
  ) {}

  /** The same as `pooledPathState` for one context: [1, lstmSize]. */
  pooled(given: readonly (readonly number[])[]): Node {
    const paths = atLeastOnePath(given);
    if (this.#states.size > MAX_REMEMBERED) this.#states.clear();
    const unread = paths.filter((path) => !this.#states.has(path.join()));
    if (unread.length > 0) {
      const { states, ends } = runLstm(this.config, unread);
      const last = this.run(gather(states, indices(ends)));
      for (const [row, path] of unread.entries()) this.#states.set(path.join(), rowOf(last, row).slice());
    }
    const mean = zeros([1, this.config.lstmSize]);
    for (const path of paths) {
      const state = this.#states.get(path.join()) as Float32Array;
      for (let unit = 0; unit < state.length; unit++) addAt(mean.data, unit, (state[unit] as number) / paths.length);
    }
    return constant(mean);
  }
}
