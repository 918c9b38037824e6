import type { Instruction, Operand } from "../ir/instructions.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import { memoized } from "../platform/memoize.js";
import { apiOriginsOf } from "./api-origins.js";
import type { Frame } from "./frames.js";
import type { Origin } from "./origins.js";
import { tokenOf } from "./tokens.js";
import type { ValueFlow } from "./value-flow.js";

/** How far back two nodes are compared to tell which comes first. */
const COMPARISON_DEPTH = 2;
/** Of one variable's many origins, how many stay in the graph. */
const MAX_SOURCES = 8;

/** An API call node (Definition 3.1), a constant, or an unknown value. Its frame gives the method that holds it. */
export interface GraphNode {
  readonly token: string;
  readonly frame: Frame;
  readonly at: Instruction;
  /** Absent for the node that the graph starts from. */
  readonly origin: Origin | undefined;
}

/** A value that a node takes in. */
export interface Input {
  /** `receiver`, `argument 1`, or the name of a value in scope. */
  readonly role: string;
  readonly operand: Operand;
}

/** The API dependence edges (Definition 3.2) that deliver one variable to a node, the most telling source first. */
export class Inflow implements Input {
  #sources: readonly GraphNode[] | undefined;

  constructor(
    readonly role: string,
    readonly operand: Operand,
    private readonly findSources: () => readonly GraphNode[],
  ) {}

  get sources(): readonly GraphNode[] {
    this.#sources ??= this.findSources();
    return this.#sources;
  }
}

export function inputsOf({
  receiver,
  arguments: values,
}: {
  receiver: Operand | undefined;
  arguments: readonly Operand[];
}): Input[] {
  const inputs = values.map((operand, index) => ({ role: `argument ${index + 1}`, operand }));
  return receiver ? [{ role: "receiver", operand: receiver }, ...inputs] : inputs;
}

/** The API dependence graph (Definition 3.3) of one backward slice. It grows only where it is read. */
export class DependenceGraph {
  readonly root: GraphNode;
  readonly #nodes = new Map<Frame, Map<Instruction, Map<string, GraphNode>>>();
  readonly #sources = new Map<GraphNode, Map<Operand, GraphNode[]>>();
  readonly #inflows = new Map<GraphNode, Inflow[]>();
  readonly #chains = Array.from({ length: COMPARISON_DEPTH + 1 }, () => new Map<GraphNode, readonly GraphNode[]>());

  constructor(
    private readonly flow: ValueFlow,
    frame: Frame,
    at: Instruction,
    private readonly rootInputs: readonly Input[],
  ) {
    this.root = { token: "<cursor>", frame, at, origin: undefined };
  }

  inflowsOf(node: GraphNode): readonly Inflow[] {
    return memoized(this.#inflows, node, () =>
      this.#inputsOf(node).map(
        ({ role, operand }) => new Inflow(role, operand, () => this.#ranked(this.#sourcesOf(node, operand))),
      ),
    );
  }

  #ranked(sources: readonly GraphNode[]): GraphNode[] {
    if (sources.filter(isCryptoCall).length < 2) return [...sources];
    const chainOf = (source: GraphNode): readonly GraphNode[] => this.#chainOf(source, COMPARISON_DEPTH);
    return sources.toSorted((first, second) => compareChains(chainOf(first), chainOf(second)));
  }

  #inputsOf(node: GraphNode): readonly Input[] {
    if (!node.origin) return this.rootInputs;
    return node.origin.kind === "call" ? inputsOf(node.origin.at) : [];
  }

  #sourcesOf(node: GraphNode, operand: Operand): GraphNode[] {
    const byOperand = memoized(this.#sources, node, () => new Map<Operand, GraphNode[]>());
    return memoized(byOperand, operand, () => {
      const sources = new Set(
        apiOriginsOf(this.flow, operand, node.at, node.frame).map((origin) => this.#nodeOf(origin)),
      );
      sources.delete(node);
      return [...sources].sort((first, second) => compareChains([first], [second])).slice(0, MAX_SOURCES);
    });
  }

  #nodeOf(origin: Origin): GraphNode {
    const { frame, at } = origin;
    const token = tokenOf(origin);
    const inFrame = memoized(this.#nodes, frame, () => new Map<Instruction, Map<string, GraphNode>>());
    const atInstruction = memoized(inFrame, at, () => new Map<string, GraphNode>());
    return memoized(atInstruction, token, () => ({ token, frame, at, origin }));
  }

  /** The node and its most telling forerunners through its first input, which for a method is the receiver. */
  #chainOf(node: GraphNode, depth: number): readonly GraphNode[] {
    return memoized(this.#chains[depth] ?? new Map(), node, () => {
      const [first] = depth > 0 && isCryptoCall(node) ? this.#inputsOf(node) : [];
      const chains = first
        ? this.#sourcesOf(node, first.operand).map((source) => this.#chainOf(source, depth - 1))
        : [];
      return [node, ...(chains.sort(compareChains)[0] ?? [])];
    });
  }
}

export const isCryptoCall = ({ origin }: GraphNode): boolean =>
  origin?.kind === "call" && isCryptoClass(origin.method.owner.name);

function interestOf(node: GraphNode | undefined): number {
  if (!node) return 0;
  if (isCryptoCall(node)) return 5;
  if (node.token.startsWith('"')) return 4;
  if (node.origin?.kind === "call") return 3;
  return node.origin?.kind === "unknown" ? 2 : 1;
}

/**
 * Orders by content alone, since the order of instructions differs between front ends: cryptography first, then the
 * longer history, which is the later state of an object, then the tokens.
 */
function compareChains(first: readonly GraphNode[], second: readonly GraphNode[]): number {
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const difference = interestOf(second[index]) - interestOf(first[index]);
    if (difference !== 0) return difference;
  }
  const [left, right] = [first, second].map((chain) => chain.map(({ token }) => token).join("\n")) as [string, string];
  return left < right ? -1 : Number(left > right);
}
