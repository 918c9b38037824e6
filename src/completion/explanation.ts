import type { GraphNode } from "../analysis/dependence-graph.js";
import type { Slice } from "../analysis/slice.js";
import { type Allowance, RedactedFile } from "../frontends/java/redact.js";
import { Source } from "../frontends/java/text/source.js";
import { branchesAround } from "../ir/dominance.js";
import { standardName } from "../platform/algorithms.js";
import { simpleName } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import type { ExplainedEdge, ExplainedNode, Explanation } from "./results.js";
import { shortSignature } from "./writing/labels.js";

/** Beyond the chosen paths, the graph is drawn outward from the cursor until it has this many nodes. */
const MAX_NODES = 60;
const ALLOWANCE: Allowance = { keepsString: (value) => standardName(value) !== undefined, keepsNumber: () => true };
const KINDS = {
  call: "call",
  constant: "constant",
  operation: "constant",
  opaque: "unknown",
  unknown: "unknown",
} as const;

export function explainSlice(
  { graph, paths }: Slice,
  textOf: (path: string) => string,
): Pick<Explanation, "nodes" | "edges" | "paths"> {
  const ids = new Map([...new Set([graph.root, ...paths.flat()])].map((node, id) => [node, id]));
  const edges: ExplainedEdge[] = [];
  for (const [node, to] of ids) {
    for (const { role, sources } of graph.inflowsOf(node)) {
      for (const source of sources) {
        if (!ids.has(source) && ids.size < MAX_NODES) ids.set(source, ids.size);
        const from = ids.get(source);
        if (from !== undefined) edges.push({ from, to, variable: role });
      }
    }
  }
  const files = new Map<string, RedactedFile>();
  const fileAt = (path: string): RedactedFile =>
    memoized(files, path, () => new RedactedFile(new Source(textOf(path)), ALLOWANCE));
  return {
    nodes: Array.from(ids, ([node, id]) => explainNode(node, id, fileAt)),
    edges,
    paths: paths.map((path) => [...path, graph.root].map((node) => ids.get(node) ?? 0)),
  };
}

function explainNode(node: GraphNode, id: number, fileAt: (path: string) => RedactedFile): ExplainedNode {
  const { origin, token, at, frame } = node;
  const { body } = frame;
  const { path, line } = body.locate(at.position);
  return {
    id,
    kind: origin ? KINDS[origin.kind] : "cursor",
    token,
    label: origin?.kind === "call" ? shortSignature(origin.method) : token.replace(/^(<\w+ )[\w.$]*[.$]/, "$1"),
    method: `${simpleName(body.owner.name.replace(/\$\d+/g, ""))}.${body.name}`,
    branches: branchesAround(body, at).map(
      ({ position, outcome }) => `line ${body.locate(position).line} is ${outcome}`,
    ),
    path,
    line,
    source: fileAt(path).line(line).text,
  };
}
