import { literal, type Operand } from "../../../ir/instructions.js";
import { subtyping } from "../../../platform/conversions.js";
import { BOOLEAN, erasure, INT, type JavaType, OBJECT, UNKNOWN } from "../../../platform/java-type.js";
import { BinaryField } from "../binary-members.js";
import { closureClassOf } from "../closure-classes.js";
import { descriptorOf } from "../descriptors.js";
import { madeBy } from "../flow/method-flow.js";
import { Value } from "../flow/values.js";
import type { Step, StepOf } from "../register-code.js";
import { elementOf, lowerFill, lowerNewArray } from "./arrays.js";
import { isFusedComparison } from "./branches.js";
import { lowerInvocation, resultTypeAt } from "./calls.js";
import { lowerLambdaClass } from "./closures.js";
import { startConcatenation } from "./concatenation.js";
import { lowerDynamicCall } from "./dynamic-calls.js";
import type { Translation } from "./translation.js";

/** Any step but those that ControlFlow takes. */
export function lowerStep(translation: Translation, index: number, step: Step): void {
  const override = translation.overrides.get(index);
  override?.();
  const operand = override ? undefined : valueOfStep(translation, index, step);
  if (operand) translation.assign(translation.flow.resultOf(index), operand);
}

function valueOfStep(translation: Translation, index: number, step: Step): Operand | undefined {
  const { builder, flow, linker } = translation;
  const result = flow.resultOf(index);
  switch (step.op) {
    case "const":
      if (result?.web) translation.move(result, new Value(result.register, index, step));
      return undefined;
    case "move":
      if (result) translation.move(result, flow.source(index));
      return undefined;
    case "new":
      if (result) startConcatenation(translation, result, step.type);
      return undefined;
    case "unknown":
      return builder.unknown(linker.typeOf(step.type));
    case "length":
      return computeFromObject(translation, index, ".length", INT);
    case "instanceOf":
      return computeFromObject(translation, index, "instanceof", BOOLEAN);
    case "cast":
      return lowerCast(translation, index, step);
    case "compute":
      return isFusedComparison(translation, index) ? undefined : lowerComputation(translation, index, step);
    case "newArray":
      return lowerNewArray(translation, index, linker.typeOf(step.type));
    case "arrayOf": {
      const type = linker.typeOf(step.type);
      const elements = flow.sourcesOf(index).map((value) => translation.operand(value, elementOf(type)));
      return builder.define(type, (target) => ({ op: "arrayOf", target, elements }));
    }
    case "fill":
      lowerFill(translation, index, step);
      return undefined;
    case "load": {
      const [array, subscript] = [translation.source(index, 0, OBJECT), translation.source(index, 1, INT)];
      return builder.define(elementOf(array.type), (target) => ({ op: "load", target, array, subscript }));
    }
    case "store": {
      const [array, subscript] = [translation.source(index, 0, OBJECT), translation.source(index, 1, INT)];
      builder.emit({ op: "store", array, subscript, value: translation.source(index, 2, elementOf(array.type)) });
      return undefined;
    }
    case "getField":
      return readField(translation, index, step);
    case "putField":
      writeField(translation, index, step);
      return undefined;
    case "invoke":
      return lowerInvocation(translation, index, step);
    case "invokeDynamic":
      return lowerDynamicCall(translation, index, step);
    case "lock":
    case "unlock":
    case "throw":
      builder.emit({ op: step.op, value: translation.source(index, 0, OBJECT) });
      return undefined;
    case "return": {
      const value = step.sources.length > 0 ? translation.source(index, 0, translation.method.returns) : undefined;
      if (translation.options.onReturn) translation.options.onReturn(value);
      else builder.emit({ op: "return", value });
      return undefined;
    }
    default:
      return undefined;
  }
}

function computeFromObject(translation: Translation, index: number, operator: string, type: JavaType): Operand {
  const operands = [translation.source(index, 0, OBJECT)];
  return translation.builder.compute(operator, operands, type);
}

/** Source widens a number, and narrows a generic result, without a cast. */
function lowerCast(translation: Translation, index: number, step: StepOf<"cast">): Operand {
  const { builder, linker } = translation;
  const type = linker.typeOf(step.type);
  const from = step.from === undefined ? OBJECT : linker.typeOf(step.from);
  const source = translation.source(index, 0, from);
  const isImplicit =
    step.from === undefined
      ? type.kind !== "unknown" && erasure(source.type) === erasure(type)
      : subtyping(linker.types, from, type) === "yes";
  return isImplicit && translation.flow.source(index).isSteady ? source : builder.cast(source, type);
}

function lowerComputation(translation: Translation, index: number, step: StepOf<"compute">): Operand {
  const { builder, flow, linker } = translation;
  const { operator } = step;
  const type = linker.typeOf(step.type);
  const isLogical = step.type === "I" && /^[&|^]$/.test(operator);
  const operands = flow
    .sourcesOf(index)
    .map((value, slot) =>
      translation.operand(value, isLogical ? UNKNOWN : slot > 0 && /<<|>>/.test(operator) ? INT : type),
    );
  const [first = builder.unknown(type)] = operands;
  const isBoolean = isLogical && operands.some((operand) => erasure(operand.type) === "boolean");
  const mask = operator === "^" && Number(madeBy(flow.sourcesOf(index)[1], "const")?.value);
  if (operands[1]?.kind === "literal" && mask === (isBoolean ? 1 : -1))
    return builder.compute(isBoolean ? "!" : "~", [first], isBoolean ? BOOLEAN : type);
  return builder.compute(operator, operands, isBoolean ? BOOLEAN : operator === "compare" ? INT : type);
}

function readField(
  translation: Translation,
  index: number,
  { member, sources }: StepOf<"getField" | "putField">,
): Operand {
  const { builder, linker } = translation;
  const field = linker.resolveField(member);
  if (field instanceof BinaryField) {
    const standIn =
      builder.capturedIn(field) ??
      (field.holdsOuterInstance ? builder.outerInstance(field.type) : undefined) ??
      (isLambdaInstance(field) ? lowerLambdaClass(builder, field.owner, "()V", []) : undefined);
    if (standIn) return standIn;
  }
  const object = sources.length > 0 ? translation.source(index, 0, linker.typeNamed(member.owner)) : undefined;
  if (!field) {
    const type = linker.typeOf(member.descriptor);
    return object ? computeFromObject(translation, index, `.${member.name}`, type) : builder.unknown(type);
  }
  if (field.constant !== undefined) return { ...literal(field.constant, field.type), field };
  const declared = object ? linker.types.typeOfMember(field.type, field.owner, object.type) : field.type;
  const type = resultTypeAt(translation, index, declared);
  return builder.define(type, (target) => ({ op: "getField", target, object, field }));
}

/** A lambda that captures nothing may be kept in a static field of its class. */
const isLambdaInstance = ({ isStatic, descriptor, owner }: BinaryField): boolean =>
  isStatic && descriptor === descriptorOf(owner.name) && !closureClassOf(owner)?.selector;

function writeField(
  translation: Translation,
  index: number,
  { member, sources }: StepOf<"getField" | "putField">,
): void {
  const { builder, linker } = translation;
  const field = linker.resolveField(member);
  if (field instanceof BinaryField && field.holdsOuterInstance) return;
  const object = sources.length > 1 ? translation.source(index, 0, linker.typeNamed(member.owner)) : undefined;
  const value = translation.source(index, -1, linker.typeOf(member.descriptor));
  if (field) builder.emit({ op: "putField", object, field, value });
  else builder.compute("=", [value], UNKNOWN);
}
