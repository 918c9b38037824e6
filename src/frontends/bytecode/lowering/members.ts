import { type Body, literal } from "../../../ir/instructions.js";
import { CONSTRUCTOR } from "../../../platform/declarations.js";
import { VOID } from "../../../platform/java-type.js";
import { type BinaryField, type BinaryMethod, CLASS_INITIALIZER } from "../binary-members.js";
import type { MethodFlow } from "../flow/method-flow.js";
import { BodyBuilder, type Header, type Surroundings } from "./body-builder.js";
import { lowerSteps } from "./control.js";
import { fieldInitializersIn, isDefaultConstructor } from "./field-initializers.js";
import { Translation, type TranslationOptions } from "./translation.js";
import type { Unit } from "./unit.js";

/** The method's body, after one for each field initializer that the compiler has put into it. */
export function lowerMember(unit: Unit, method: BinaryMethod, around?: Surroundings): Body[] {
  const bodies = unit.withFlowOf(method, (flow) => {
    const base = unit.positionsFor(method, flow.code);
    const { initializers, storedIn } = fieldInitializersIn(method, flow);
    const start = (header: Header): Translation =>
      startBody(new BodyBuilder(unit, header, around), method, flow, { base, storedIn });

    const fields = initializers.map(({ field, from, to }) => {
      const translation = start(headerOfField(field, base + (flow.steps[from]?.offset ?? 0)));
      lowerSteps(translation, from, to);
      return translation.builder.finish();
    });
    const translation = start(headerOf(method, base));
    let next = 0;
    for (const { from, to } of initializers) {
      lowerSteps(translation, next, from);
      next = to;
    }
    lowerSteps(translation, next);
    const body = translation.builder.finish();
    if (isLeftOutOfSource(method, flow, body)) return fields;
    unit.members.set(method, body);
    return [...fields, body];
  });
  return bodies ?? [];
}

/** A static field's value that no code assigns, because the JVM does. */
export function lowerInitialValue(unit: Unit, field: BinaryField): Body | undefined {
  const { initialValue, type, isStatic } = field;
  if (!isStatic || initialValue === undefined) return undefined;
  const builder = new BodyBuilder(unit, headerOfField(field, 0));
  builder.emit({ op: "putField", object: undefined, field, value: literal(initialValue, type) });
  return builder.finish();
}

function headerOf(method: BinaryMethod, position: number): Header {
  const { owner, name, returns, isStatic } = method;
  const isBlock = name === CLASS_INITIALIZER;
  return {
    owner,
    role: isBlock ? "block" : name === CONSTRUCTOR ? "constructor" : "method",
    name,
    method: isBlock ? undefined : method,
    returns,
    hasSelf: !isStatic,
    parameters: method.parameters.map(({ type }) => ({ name: undefined, type })),
    position,
  };
}

function headerOfField({ owner, name, isStatic }: BinaryField, position: number): Header {
  return { owner, role: "field", name, method: undefined, returns: VOID, hasSelf: !isStatic, parameters: [], position };
}

function startBody(
  builder: BodyBuilder,
  method: BinaryMethod,
  flow: MethodFlow,
  options: TranslationOptions,
): Translation {
  const translation = new Translation(builder, method, flow, options);
  const { self, parameters } = builder.body;
  const hidden = translation.linker.methodTypeOf(method.descriptor).parameters.slice(0, method.hiddenParameters);
  translation.bindParameters([
    ...(self ? [self] : []),
    ...hidden.map((type) => builder.outerInstance(type)),
    ...parameters,
  ]);
  return translation;
}

/** A default constructor, or a class initializer that holds nothing but field initializers. */
function isLeftOutOfSource(method: BinaryMethod, flow: MethodFlow, { role, instructions }: Body): boolean {
  const isEmpty = instructions.length === 2 && instructions[1]?.op === "return";
  return isEmpty && (role === "block" || isDefaultConstructor(method, flow));
}
