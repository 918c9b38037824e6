import { SLICE_LIMITS } from "../analysis/budget.js";
import { type GraphNode, inputsOf } from "../analysis/dependence-graph.js";
import { type Slice, sliceFrom } from "../analysis/slice.js";
import { ValueFlow } from "../analysis/value-flow.js";
import type { CodeIndex } from "../ir/code-index.js";
import type { Body, Call } from "../ir/instructions.js";
import { bytecodeBefore } from "./bytecode.js";
import { historiesOf } from "./histories.js";
import { nearestPartOf, pathsIn } from "./nearest-part.js";
import type { Representations } from "./site.js";
import { inProgramOrder } from "./slice-order.js";

/** The papers' slice of a finished call: from its receiver and every argument, blind to what the call itself does. */
export function sliceOfCall(index: CodeIndex, body: Body, call: Call): Slice {
  return sliceFrom(new ValueFlow(index, SLICE_LIMITS, undefined, call), body, call, inputsOf(call));
}

/** What each of the papers' models reads in order to predict the call. */
export function representationsOf(
  index: CodeIndex,
  body: Body,
  call: Call,
  slice: Slice = sliceOfCall(index, body, call),
): Representations {
  // Before the rest of the graph, which may use up the budget that they share.
  const histories = historiesOf(slice.flow.aliasesIn(body), body, call);
  const part = nearestPartOf(slice);
  return {
    bytecode: bytecodeBefore(body, call),
    slice: tokensOf(inProgramOrder(part)),
    paths: slice.paths.map(tokensOf),
    allPaths: pathsIn(part).map(tokensOf),
    histories,
  };
}

const tokensOf = (nodes: readonly GraphNode[]): string[] => nodes.map(({ token }) => token);
