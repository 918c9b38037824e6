import type { Operand } from "../../../ir/instructions.js";
import { unboxed } from "../../../platform/conversions.js";
import { BOOLEAN, classType, type JavaType, OBJECT, STRING } from "../../../platform/java-type.js";
import { isCallOf } from "../flow/method-flow.js";
import type { MemberReference } from "../register-code.js";
import { resultTypeAt } from "./calls.js";
import { Concatenation } from "./concatenation.js";
import { CONCATENATION_FACTORY } from "./dynamic-calls.js";
import type { Translation } from "./translation.js";

const KOTLIN_INTRINSICS = "kotlin.jvm.internal.Intrinsics";
const ELEMENT: JavaType = { kind: "variable", name: "T", bound: OBJECT };

/** Kotlin's `==` on objects is `Objects.equals`. */
export function inJavaTerms(member: MemberReference): MemberReference {
  const isEquality =
    member.owner === KOTLIN_INTRINSICS &&
    member.name === "areEqual" &&
    member.descriptor === "(Ljava/lang/Object;Ljava/lang/Object;)Z";
  return isEquality ? { ...member, owner: "java.util.Objects", name: "equals" } : member;
}

/** Lowers a call that a compiler writes for boxing, a null check, `+` or a for-each loop. Returns nothing for others. */
export function lowerCompilersCall(
  translation: Translation,
  index: number,
  member: MemberReference,
): { result?: Operand } | undefined {
  const { builder, flow, linker } = translation;
  const { owner, name, descriptor } = member;
  const result = flow.resultOf(index);
  const passOn = (expected: JavaType): { result: Operand } => {
    const source = translation.source(index, 0, expected);
    return { result: flow.source(index).isSteady ? source : builder.cast(source, source.type) };
  };

  if (owner === KOTLIN_INTRINSICS && /^check\w*NotNull/.test(name)) return {};
  if (owner === KOTLIN_INTRINSICS && name === "stringPlus") {
    const text = new Concatenation(builder);
    for (const value of flow.sourcesOf(index)) text.add(translation.operand(value, OBJECT));
    return { result: text.finish() };
  }
  if (name === "getClass" && descriptor === "()Ljava/lang/Class;" && !result?.web && !result?.uses.length) return {};
  if (name === "iterator" && descriptor === "()Ljava/util/Iterator;") return startLoop(translation, index, member);

  if (name === "valueOf" && owner === STRING.name && descriptor.startsWith("(Ljava/lang/Object;)")) {
    const use = flow.onlyUseOf(result) ?? -1;
    const user = flow.steps[use];
    const isTerm =
      user?.op === "invokeDynamic"
        ? user.bootstrap.owner === CONCATENATION_FACTORY
        : flow.calleeAt(use) && translation.overrides.has(use);
    return isTerm ? passOn(OBJECT) : undefined;
  }
  if (name !== "valueOf" && !name.endsWith("Value")) return undefined;
  const primitive = unboxed(classType(owner));
  if (primitive.kind !== "primitive") return undefined;
  if (name === `${primitive.name}Value`) return passOn(classType(owner));
  const [taken] = linker.methodTypeOf(descriptor).parameters;
  return name === "valueOf" && taken?.kind === "primitive" ? passOn(primitive) : undefined;
}

/** An iterator that has no name, and is asked `hasNext` and `next` in one place each, is that of a for-each loop. */
function startLoop(translation: Translation, index: number, { owner }: MemberReference): object | undefined {
  const { builder, flow, linker, overrides } = translation;
  const iterator = flow.resultOf(index);
  const useOf = (name: string): number | undefined =>
    iterator?.uses.find((use) => isCallOf(flow.calleeAt(use), "java.util.Iterator", name));
  const [test, next] = [useOf("hasNext"), useOf("next")];
  if (iterator?.web || iterator?.uses.length !== 2 || test === undefined || next === undefined) return undefined;

  const array = translation.source(index, 0, linker.typeNamed(owner));
  const iterable = linker.findClass("java.lang.Iterable");
  const element = (iterable && linker.types.asAncestor(array.type, iterable)?.arguments[0]) ?? ELEMENT;
  overrides.set(test, () => {
    const hasNext = builder.compute("hasNext", [array], BOOLEAN);
    translation.assign(flow.resultOf(test), hasNext);
  });
  overrides.set(next, () => {
    const type = resultTypeAt(translation, next, element);
    translation.assign(
      flow.resultOf(next),
      builder.define(type, (target) => ({ op: "load", target, array, subscript: undefined })),
    );
  });
  return {};
}
