import { type Body, literal, type Operand } from "../../../ir/instructions.js";
import { type ClassDeclaration, CONSTRUCTOR, type FieldDeclaration } from "../../../platform/declarations.js";
import { erasure, type JavaType, NULL, OBJECT, VOID } from "../../../platform/java-type.js";
import { type ClosureClass, closureClassOf } from "../closure-classes.js";
import type { MethodFlow } from "../flow/method-flow.js";
import type { MethodType } from "../linker.js";
import type { MethodHandle, StepOf } from "../register-code.js";
import { BodyBuilder, type Surroundings } from "./body-builder.js";
import { argumentsAt, emitCall, emitCreation, type Invocation } from "./calls.js";
import { lowerSteps } from "./control.js";
import { inline } from "./inlining.js";
import { lowerMember } from "./members.js";
import { Translation } from "./translation.js";

/** A lambda or a method reference: a body that calls the handle with what was captured, and then its parameters. */
export function lowerFunction(
  outer: BodyBuilder,
  type: JavaType,
  { member, dispatch }: MethodHandle,
  shape: MethodType,
  captured: readonly Operand[],
): Operand {
  if (dispatch === "field") return outer.unknown(type);
  return emitLambda({ builder: outer }, type, shape, (builder) => {
    const given = [...captured.map((operand) => builder.capture(operand)), ...builder.body.parameters];
    const isNew = member.name === CONSTRUCTOR;
    const receiver = dispatch === "static" || isNew ? undefined : given.shift();
    const invocation: Invocation = { member, dispatch, receiver, arguments: given };
    const result = isNew ? emitCreation(builder, invocation) : emitCall(builder, invocation, true);
    if (builder.frontier.length > 0)
      builder.emit({ op: "return", value: erasure(shape.returns) === "void" ? undefined : result });
  });
}

/** An object of a class that stands for a lambda. Returns nothing for any other class. */
export function lowerLambdaClass(
  outer: BodyBuilder,
  declaration: ClassDeclaration | undefined,
  descriptor: string,
  given: readonly Operand[],
): Operand | undefined {
  const found = closureClassOf(declaration, descriptor);
  // One of the lambdas that are merged into a class may make another.
  const closure = found?.selector ? found : closureToLower(outer, declaration) && found;
  const method = closure?.lambda;
  if (!closure || !method || closure.initializer.descriptor !== descriptor) return undefined;
  const around = surroundingsOf(outer, closure, given);
  const key = closure.selector && around.fields?.get(closure.selector.field);
  const choice =
    closure.selector && key?.kind === "literal" ? { index: closure.selector.index, key: Number(key.value) } : undefined;
  if (outer.unit.isLowering(method, choice)) return undefined;
  const { linker, supertypes } = closure.declaration;
  const type = linker.link(supertypes[1] ?? OBJECT, []);
  outer.unit.included.add(closure.initializer);
  return emitLambda(around, type, linker.methodTypeOf(method.descriptor), (builder) => {
    inline(builder, method, [literal(null, NULL), ...builder.body.parameters], true, choice);
  });
}

/** As in source: an object of the supertype, then the members, then a cast. Returns nothing for a named class. */
export function lowerAnonymousClass(
  outer: BodyBuilder,
  declaration: ClassDeclaration | undefined,
  given: readonly Operand[],
): Operand | undefined {
  const closure = closureToLower(outer, declaration);
  if (!closure || closure.lambda) return undefined;
  const { unit, position } = outer;
  const { declaration: owner, initializer } = closure;
  return unit.withFlowOf(initializer, (flow) => {
    const base = emitBase(outer, closure, flow, given);
    const around = surroundingsOf(outer, closure, given);
    const bodies = [
      ...lowerInitializers(around, closure, flow, given),
      ...owner.methods.flatMap((method) =>
        method === initializer ? [] : (method.tolerantly(() => lowerMember(unit, method, around)) ?? []),
      ),
    ];
    outer.position = position;
    outer.emit({ op: "closure", bodies });
    return outer.cast(base, owner.type);
  });
}

/** Inside its own code, such a class is like any other. */
function closureToLower({ unit }: BodyBuilder, declaration: ClassDeclaration | undefined): ClosureClass | undefined {
  const closure = closureClassOf(declaration);
  return closure && !unit.isLoweringCodeOf(closure.declaration) ? closure : undefined;
}

function surroundingsOf(
  builder: BodyBuilder,
  { captures, constants }: ClosureClass,
  given: readonly Operand[],
): Surroundings {
  const fields = new Map<FieldDeclaration, Operand>();
  for (const { field, slot } of captures.values()) fields.set(field, given[slot] ?? builder.unknown(field.type));
  for (const [field, value] of constants) fields.set(field, literal(value, field.type));
  return { builder, fields };
}

function emitLambda(
  around: Surroundings,
  type: JavaType,
  { parameters, returns }: MethodType,
  lower: (builder: BodyBuilder) => void,
): Operand {
  const outer = around.builder;
  const { unit, owner, position, body } = outer;
  const builder = new BodyBuilder(
    unit,
    {
      owner,
      role: "lambda",
      name: body.name,
      method: undefined,
      returns,
      hasSelf: false,
      parameters: parameters.map((parameter) => ({ name: undefined, type: parameter })),
      position,
    },
    around,
  );
  lower(builder);
  const bodies = [builder.finish()];
  return outer.define(type, (target) => ({ op: "closure", target, bodies }));
}

/** The constructor's code, without the steps that only keep its arguments. */
function constructorIn(
  builder: BodyBuilder,
  { initializer, captures }: ClosureClass,
  flow: MethodFlow,
  base: number,
): Translation {
  const translation = new Translation(builder, initializer, flow, { base });
  for (const index of captures.keys()) translation.overrides.set(index, () => undefined);
  return translation;
}

/** The object as the superclass's constructor leaves it. */
function emitBase(outer: BodyBuilder, closure: ClosureClass, flow: MethodFlow, given: readonly Operand[]): Operand {
  const { declaration, superCall } = closure;
  const base = outer.unit.positionsFor(closure.initializer, flow.code);
  const translation = constructorIn(outer, closure, flow, base);
  translation.bindParameters([undefined, ...given]);
  lowerSteps(translation, 0, superCall);
  const step = flow.steps[superCall] as StepOf<"invoke">;
  const { member, dispatch, offset } = step;
  outer.position = base + offset;
  const [, implemented] = declaration.supertypes;
  if (member.owner === OBJECT.name && implemented) return outer.unknown(declaration.linker.link(implemented, []));
  return emitCreation(outer, {
    member,
    dispatch,
    receiver: undefined,
    arguments: argumentsAt(translation, superCall, step),
  });
}

/** The rest of the constructor, which holds the initializers of the fields and the initializer blocks. */
function lowerInitializers(
  around: Surroundings,
  closure: ClosureClass,
  flow: MethodFlow,
  given: readonly Operand[],
): Body[] {
  const { unit } = around.builder;
  const { declaration: owner, initializer, superCall, captures } = closure;
  const isOwnCode = (index: number): boolean => index > superCall && !captures.has(index);
  if (flow.steps.every(({ op }, index) => !isOwnCode(index) || op === "move" || op === "return")) return [];
  const position = unit.positionsFor(initializer, flow.code);
  const builder = new BodyBuilder(
    unit,
    {
      owner,
      role: "block",
      name: CONSTRUCTOR,
      method: undefined,
      returns: VOID,
      hasSelf: true,
      parameters: [],
      position,
    },
    around,
  );
  const translation = constructorIn(builder, closure, flow, position);
  for (const [slot, parameter] of flow.parameters.entries()) {
    const outer = given[slot - 1];
    const operand = slot === 0 ? builder.body.self : outer && parameter.uses.some(isOwnCode) && builder.capture(outer);
    if (operand) translation.bindParameter(parameter, operand);
  }
  lowerSteps(translation, superCall + 1);
  return [builder.finish()];
}
