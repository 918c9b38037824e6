import { gelu, layerNormOfRows, softmaxOfRows } from "./functions.js";
import {
  type Computed,
  type Indices,
  type NetworkOperation,
  NO_ROW,
  type Node,
  type Operation,
  topologicalOrder,
} from "./graph.js";
import type { Kernel } from "./kernel.js";
import { addAt, addInto, rowOf, type Tensor, type Weights, weightNamed, zeros } from "./tensor.js";

/** The back end that serves: it runs a network forward, and knows neither losses nor gradients. */
export function interpret(output: Node, weights: Weights, kernel: Kernel): Tensor {
  const values = new Map<Node, Tensor>();
  for (const node of topologicalOrder([output])) {
    if (node.kind === "parameter") values.set(node, weightNamed(weights, node.name));
    if (node.kind === "constant") values.set(node, node);
    if (node.kind !== "computed") continue;
    const step = STEPS[node.operation];
    if (!step) throw new Error(`${node.operation} runs only in training`);
    const inputs = node.inputs.map((input) => values.get(input));
    values.set(node, { shape: node.shape, data: step(inputs as unknown as Inputs, node, kernel) });
  }
  return values.get(output) as Tensor;
}

/** The values of a node's inputs. Indices have none: a step reads them from the node. */
type Inputs = readonly [Tensor, Tensor, ...Tensor[]];

type Step = (inputs: Inputs, node: Computed, kernel: Kernel) => Float32Array;

// Each step has a loop of its own, because a shared loop with a callback is several times slower.
const STEPS: Partial<Record<Operation, Step>> = {
  matmul: ([a, b], _, kernel) => kernel.multiplyTransposed(a, transposed(b)).data,
  matmulTransposed: ([a, b], _, kernel) => kernel.multiplyTransposed(a, b).data,
  tallMatmulTransposed: ([a, b], _, kernel) => kernel.multiplyTransposed(a, b).data,
  blockMatmul: ([a, b], node, kernel) =>
    blockByBlock(a, b, node, (x, y) => kernel.multiplyTransposed(x, transposed(y))),
  blockMatmulTransposed: ([a, b], node, kernel) => blockByBlock(a, b, node, (x, y) => kernel.multiplyTransposed(x, y)),
  add: ([first, ...others]) => {
    const out = first.data.slice();
    for (const { data } of others) addInto(out, 0, data);
    return out;
  },
  addBias: ([x, { data: bias }]) => {
    const out = x.data.slice();
    for (let start = 0; start < out.length; start += bias.length) addInto(out, start, bias);
    return out;
  },
  multiply: ([a, { data: b }]) => {
    const out = a.data.slice();
    for (let i = 0; i < out.length; i++) out[i] = (out[i] as number) * (b[i] as number);
    return out;
  },
  scale: ([x, { data: factor }]) => x.data.map((value) => value * (factor[0] as number)),
  sigmoid: ([x]) => scaledSigmoid(x.data, 1, 0),
  // tanh(x) = 2σ(2x) − 1
  tanh: ([x]) => scaledSigmoid(x.data, 2, -1),
  relu: ([x]) => x.data.map((value) => Math.max(value, 0)),
  gelu: ([x]) => x.data.map(gelu),
  softmax: ([x]) => softmaxOfRows(x),
  layerNorm: ([x, gain, bias]) => layerNormOfRows(x, gain.data, (bias as Tensor).data),
  reshape: ([x]) => x.data,
  gather: ([table], node) => takeRows(table, node),
  rearrange: ([x], node) => takeRows(x, node),
  concatenate: (parts, { shape }) => {
    const out = zeros(shape).data;
    let start = 0;
    for (const { data } of parts) {
      out.set(data, start);
      start += data.length;
    }
    return out;
  },
  addElements: ([base, { data: source }], { inputs }) => {
    const [, , { data: from }, { data: to }] = inputs as [Node, Node, Indices, Indices];
    const out = base.data.slice();
    for (let i = 0; i < from.length; i++) addAt(out, to[i] as number, source[from[i] as number] as number);
    return out;
  },
} satisfies Record<NetworkOperation, Step>;

function takeRows(table: Tensor, { shape, inputs }: Computed): Float32Array {
  const out = zeros(shape).data;
  const rows = (inputs[1] as Indices).data;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    if (row !== NO_ROW) out.set(rowOf(table, row), index * shape[1]);
  }
  return out;
}

function blockByBlock(a: Tensor, b: Tensor, node: Computed, product: (a: Tensor, b: Tensor) => Tensor): Float32Array {
  const blocks = (node.inputs[2] as Indices).data[0] as number;
  const blockOf = ({ shape: [rows, columns], data }: Tensor, block: number): Tensor => ({
    shape: [rows / blocks, columns],
    data: rowOf({ shape: [blocks, data.length / blocks], data }, block),
  });
  const out = zeros(node.shape);
  for (let block = 0; block < blocks; block++) {
    blockOf(out, block).data.set(product(blockOf(a, block), blockOf(b, block)).data);
  }
  return out.data;
}

function scaledSigmoid(x: Float32Array, scale: number, shift: number): Float32Array {
  const out = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) out[i] = scale / (1 + Math.exp(-scale * (x[i] as number))) + shift;
  return out;
}

function transposed({ shape: [rows, columns], data }: Tensor): Tensor {
  const out = zeros([columns, rows]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      out.data[column * rows + row] = data[row * columns + column] as number;
    }
  }
  return out;
}
