import { concatenate, constant, type Node } from "../tensor/graph.js";
import { addAt, rowOf, type Tensor, zeros } from "../tensor/tensor.js";
import type { ModelConfig } from "./config.js";
import { atLeastOnePath } from "./hylstm.js";
import { type Path, runLayers } from "./lstm.js";
import { prefixTree } from "./prefix-tree.js";

/** Four kilobytes each, in the shipped model. */
const MAX_REMEMBERED = 1500;

interface Prefix {
  /** Two rows for each layer from the lowest: its hidden state, and its cell. */
  readonly state: Tensor;
  readonly longer: Map<number, Prefix>;
}

/** The longest prefix of a path that has been read, and the tokens after it. */
interface Progress {
  readonly read: Prefix;
  readonly rest: Path;
}

/** The LSTM's state after each prefix that a served model has read. Most come up again and again. */
export class PathMemory {
  readonly #root: Prefix;
  #size = 0;

  constructor(
    private readonly config: ModelConfig,
    private readonly run: (node: Node) => Tensor,
  ) {
    this.#root = this.#blankPrefix();
  }

  /** The same as `pooledPathState` for one context: [1, lstmSize]. */
  pooled(given: readonly Path[]): Node {
    const paths = atLeastOnePath(given);
    if (this.#size > MAX_REMEMBERED) {
      this.#root.longer.clear();
      this.#size = 0;
    }
    const unfinished = paths.map((path) => this.#progressOn(path)).filter(({ rest }) => rest.length > 0);
    if (unfinished.length > 0) this.#finish(unfinished);

    const mean = zeros([1, this.config.lstmSize]);
    for (const path of paths) {
      const top = rowOf(this.#progressOn(path).read.state, 2 * (this.config.lstmLayers - 1));
      for (let unit = 0; unit < top.length; unit++) addAt(mean.data, unit, (top[unit] as number) / paths.length);
    }
    return constant(mean);
  }

  #progressOn(path: Path): Progress {
    let [read, length] = [this.#root, 0];
    for (const token of path) {
      const next = read.longer.get(token);
      if (!next) break;
      read = next;
      length++;
    }
    return { read, rest: path.slice(length) };
  }

  #finish(unfinished: readonly Progress[]): void {
    const { config } = this;
    const origins = unfinished.map(({ read }) => read);
    const { levels, prefixes } = prefixTree(
      unfinished.map(({ rest }) => rest),
      config.tokenCount,
      origins.map((origin) => origins.indexOf(origin)),
    );
    const rows = (row: number): Node =>
      concatenate(origins.map(({ state }) => constant({ shape: [1, config.lstmSize], data: rowOf(state, row) })));
    const starts = Array.from({ length: config.lstmLayers }, (_, depth) => ({
      hidden: rows(2 * depth),
      cell: rows(2 * depth + 1),
    }));
    const layers = runLayers("lstm", config, levels, starts);
    const states = this.run(
      concatenate(layers.flatMap((steps) => [...steps.map(({ hidden }) => hidden), ...steps.map(({ cell }) => cell)])),
    );

    for (const [index, { read, rest }] of unfinished.entries()) {
      let prefix = read;
      for (const [step, token] of rest.entries()) {
        prefix = prefix.longer.get(token) ?? this.#extend(prefix, token, states, prefixes[index]?.[step] as number);
      }
    }
  }

  /** `states` has a block for each row of a state, and in each block a row for each number. */
  #extend(prefix: Prefix, token: number, states: Tensor, number: number): Prefix {
    const longer = this.#blankPrefix();
    const [rowCount] = longer.state.shape;
    for (let row = 0; row < rowCount; row++) {
      rowOf(longer.state, row).set(rowOf(states, (row * states.shape[0]) / rowCount + number));
    }
    prefix.longer.set(token, longer);
    this.#size++;
    return longer;
  }

  #blankPrefix(): Prefix {
    return { state: zeros([2 * this.config.lstmLayers, this.config.lstmSize]), longer: new Map() };
  }
}
