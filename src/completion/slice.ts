import { CURSOR_LIMITS } from "../analysis/budget.js";
import { type Input, inputsOf } from "../analysis/dependence-graph.js";
import { MAX_PATHS } from "../analysis/path-selection.js";
import { type Slice, sliceFrom } from "../analysis/slice.js";
import { typeToken } from "../analysis/tokens.js";
import { ValueFlow } from "../analysis/value-flow.js";
import type { CodeIndex } from "../ir/code-index.js";
import type { Variable } from "../ir/instructions.js";
import { assignability } from "../platform/conversions.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import type { MethodDeclaration } from "../platform/declarations.js";
import { erasure, OBJECT } from "../platform/java-type.js";
import type { Cursor } from "./cursor.js";
import type { ResultUse } from "./result-use.js";
import type { ScopeValues } from "./scope.js";

/** Slices back from the receiver and the arguments or, before there are any, from the values that could become them. */
export function sliceAt(
  index: CodeIndex,
  { body, hole, state, kind }: Cursor,
  use: ResultUse,
  candidates: readonly MethodDeclaration[],
  values: ScopeValues,
): Slice {
  // Inside an argument list, the object that matters is the one that the call around the cursor is made on.
  const receiver = kind === "member" ? hole.receiver : use.role === "argument" ? use.consumer?.receiver : undefined;
  const waiting = kind === "statement" ? cryptoValues(values) : likelyArguments(index, candidates, values.unused);
  const inputs = [...inputsOf({ receiver, arguments: hole.arguments }), ...(state === "masked" ? [] : waiting)];
  return sliceFrom(new ValueFlow(index, CURSOR_LIMITS), body, hole, inputs);
}

function cryptoValues({ all }: ScopeValues): Input[] {
  return all
    .filter(({ type }) => isCryptoClass(typeToken(type)))
    .slice(-MAX_PATHS)
    .reverse()
    .map(inputOf);
}

const inputOf = (operand: Variable): Input => ({ role: operand.name ?? "value", operand });

function likelyArguments(
  { types }: CodeIndex,
  candidates: readonly MethodDeclaration[],
  unused: readonly Variable[],
): Input[] {
  const parameters = candidates
    .flatMap((method) => method.parameters)
    .filter(({ type }) => erasure(type) !== OBJECT.name);
  const rank = ({ type }: Variable): number => (isCryptoClass(typeToken(type)) ? 2 : Number(type.kind === "array"));
  return unused
    .filter((variable) => parameters.some(({ type }) => assignability(types, variable.type, type) === "yes"))
    .reverse()
    .sort((first, second) => rank(second) - rank(first))
    .slice(0, MAX_PATHS - 1)
    .map(inputOf);
}
