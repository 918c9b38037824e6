import { DefUse } from "../../ir/def-use.js";
import type { Body, Operand } from "../../ir/instructions.js";
import { type ClassDeclaration, CONSTRUCTOR, type FieldDeclaration } from "../../platform/declarations.js";
import { erasure, STRING } from "../../platform/java-type.js";
import type { Origin } from "../origins.js";
import type { ValueFlow } from "../value-flow.js";
import type { Evaluator } from "./evaluator.js";
import { fieldsReadOn, hopsOf } from "./trail.js";
import { UNKNOWN_VALUE, type Value } from "./value.js";

const isEnum = ({ supertypes }: ClassDeclaration): boolean => supertypes[0]?.name === "java.lang.Enum";

const isConstantOfItsClass = ({ isStatic, isFinal, type, owner }: FieldDeclaration): boolean =>
  isStatic && isFinal && erasure(type) === owner.name;

export function initializerOf({ index }: ValueFlow, field: FieldDeclaration): Body | undefined {
  for (const body of index.bodiesUsing(field, 0).items)
    if (body.role === "field" && body.name === field.name) return body;
  return undefined;
}

/** `Boolean.TRUE`, or an enum's constant, which stands for its name unless it may print as something else. */
export function namedConstantIn(operand: Operand, body: Body, flow: ValueFlow): Value | undefined {
  const definitions = operand.kind === "variable" ? DefUse.of(body).definitions(operand) : [];
  const [read] = definitions;
  if (definitions.length !== 1 || read?.op !== "getField" || !isConstantOfItsClass(read.field)) return undefined;
  const { owner, name } = read.field;
  const trail = [{ body, at: read }];
  if (owner.name === "java.lang.Boolean") return { kind: "constant", exact: name === "TRUE", trail };
  if (!isEnum(owner) || owner.methods.some((method) => method.name === "toString")) return undefined;
  // A constant without arguments has no initializer. An alias has no constructor call, and a body may hold a `toString`.
  const isPlain = ({ instructions: [, made, next] }: Body): boolean =>
    made?.op === "call" && made.name === CONSTRUCTOR && next?.op === "putField";
  return flow.calls.usersOf(read.field).setters.every((user) => !user.stores || isPlain(user.body))
    ? { kind: "constant", exact: name, trail }
    : undefined;
}

/** A search for `Suite.MODERN.name` also finds what `Suite.LEGACY` was made with, which never gets there. */
export function isFromAnotherConstant(origin: Origin): boolean {
  return hopsOf(origin).some(({ at, frame: { body }, next }) => {
    if (at.op !== "call" || at.name !== CONSTRUCTOR || body.role !== "field" || body.self) return false;
    if (next?.frame.body.role !== "constructor") return false;
    const holders = fieldsReadOn(origin).filter(
      ({ isStatic, isFinal, type }) => isStatic && isFinal && erasure(type) === at.method?.owner.name,
    );
    return holders.length > 0 && !holders.some(({ owner, name }) => owner === body.owner && name === body.name);
  });
}

/** What the constants of an enum pass for a parameter of its constructor, where a search for callers ends. */
export function enumArgumentsAt(origin: Origin, evaluator: Evaluator): Value[] | undefined {
  const { flow } = evaluator;
  const { owner, role, parameters, method } = origin.frame.body;
  const variable = origin.next?.variable;
  const slot = variable && origin.at.op === "entry" ? parameters.indexOf(variable) : -1;
  if (slot < 0 || role !== "constructor" || !isEnum(owner)) return undefined;

  const constants = owner.fields.filter(isConstantOfItsClass);
  const read = fieldsReadOn(origin);
  const named = constants.filter((constant) => read.includes(constant));
  // The enum's own code runs for any constant. Only a lone string is followed there: other arguments go together.
  const [text, ...otherTexts] = parameters.filter(({ type }) => erasure(type) === STRING.name);
  const isForAny = text === variable && otherTexts.length === 0 && hopsOf(origin).at(-1)?.frame.body.owner === owner;
  if (named.length === 0 && !isForAny) return undefined;
  return (named.length > 0 ? named : constants).flatMap((constant) => {
    const body = initializerOf(flow, constant);
    const call = body && DefUse.of(body).calls.find((creation) => creation.method === method);
    const frame = body && flow.frames.outward(origin.frame, body, "field");
    return call && frame ? evaluator.valuesOf(call.arguments[slot], call, frame) : [UNKNOWN_VALUE];
  });
}
