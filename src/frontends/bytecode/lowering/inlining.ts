import type { Frontier } from "../../../ir/builder.js";
import type { Operand } from "../../../ir/instructions.js";
import { erasure } from "../../../platform/java-type.js";
import type { BinaryMethod } from "../binary-members.js";
import type { MethodFlow } from "../flow/method-flow.js";
import type { BodyBuilder } from "./body-builder.js";
import { lowerSteps } from "./control.js";
import { Translation } from "./translation.js";
import type { Choice } from "./unit.js";

/**
 * Writes the method's code into the body, with `given` for its receiver and parameters. With `isLast`, its returns
 * are the body's. Returns nothing if the method calls itself.
 */
export function inline(
  builder: BodyBuilder,
  method: BinaryMethod,
  given: readonly Operand[],
  isLast: boolean,
  choice?: Choice,
): { result?: Operand | undefined } | undefined {
  const { unit, position } = builder;
  const lower = (flow: MethodFlow): { result?: Operand | undefined } => {
    const ends: Frontier[] = [];
    const hasOneEnd = flow.steps.filter(({ op }) => op === "return").length === 1;
    const shared = hasOneEnd || erasure(method.returns) === "void" ? undefined : builder.variable(method.returns);
    let result: Operand | undefined = shared;
    const onReturn = (source: Operand | undefined): void => {
      if (shared && source) builder.emit({ op: "copy", target: shared, source });
      else result = source;
      ends.push(builder.leave());
    };
    // Only a lambda has lines of its own that mean something. R8 moves its code into the method of its class.
    const holdsLambda =
      method.isLambda || (!method.isInlined && flow.steps.filter(({ op }) => op === "invoke").length > 1);
    const base = holdsLambda ? unit.positionsFor(method, flow.code) : undefined;
    const translation = new Translation(builder, method, flow, isLast ? { base } : { base, onReturn });
    translation.bindParameters(given);
    lowerSteps(translation);
    builder.frontier = ends.flat();
    builder.position = position;
    return { result };
  };
  return unit.withFlowOf(method, lower, choice);
}
