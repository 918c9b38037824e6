import type { CallSite } from "../../analysis/call-graph.js";
import type { Slice } from "../../analysis/slice.js";
import type { Body, Call, Hole } from "../../ir/instructions.js";
import { isCryptoClass } from "../../platform/crypto-apis.js";
import { type ClassDeclaration, CONSTRUCTOR } from "../../platform/declarations.js";
import { typeOfClass, UNKNOWN } from "../../platform/java-type.js";
import type { TypeSystem } from "../../platform/type-system.js";
import { methodsOffered } from "../candidates.js";
import { resultUseOf } from "../result-use.js";
import { ScopeValues } from "../scope.js";
import { nearbyCalls } from "../signals/nearby-calls.js";
import { type BareSituation, contextOf } from "../situation.js";
import type { Labelled } from "./examples.js";

/** The example of a finished call with its name masked, from the IR alone. Absent for a constructor, as in source. */
export function maskedExample(types: TypeSystem, { body, call }: CallSite, slice: Slice): Labelled | undefined {
  const { method } = call;
  if (!method || method.name === CONSTRUCTOR) return undefined;
  // Compiled code may know the receiver by a narrower type than it was called through, which then lacks the method.
  for (const receiver of [call.receiver && types.declarationOf(call.receiver.type), method.owner]) {
    if (receiver?.origin !== "platform" || !isCryptoClass(receiver.name)) continue;
    const methods = methodsOffered(types, receiver, method.isStatic);
    const label = methods.indexOf(method);
    if (label < 0) continue;
    const cursor = { kind: "member", state: "masked", body, hole: holeFor(body, call, receiver), receiver } as const;
    const situation: BareSituation = {
      types,
      cursor,
      methods,
      use: resultUseOf(types, body, cursor.hole),
      values: new ScopeValues([], [], () => []),
      slice,
      calls: nearbyCalls(cursor, slice.flow),
    };
    return { ...contextOf(situation), task: "method", state: "masked", label };
  }
  return undefined;
}

function holeFor(body: Body, call: Call, receiver: ClassDeclaration): Hole {
  const catches = body.instructions.flatMap((handler) =>
    handler.op === "catch" && call.predecessors.some((from) => handler.predecessors.includes(from))
      ? handler.types
      : [],
  );
  const target = call.target ?? { kind: "variable", id: -1, type: UNKNOWN, name: undefined };
  return { ...call, op: "hole", target, receiverType: typeOfClass(receiver), scope: [], catches };
}
