import type { Call, Operand } from "../ir/instructions.js";
import { unboxed } from "../platform/conversions.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import type { MethodDeclaration } from "../platform/declarations.js";
import { effectsOf } from "../platform/effects.js";
import { classType } from "../platform/java-type.js";
import type { TypeSystem } from "../platform/type-system.js";

export const platformMethodOf = (call: Call): MethodDeclaration | undefined =>
  call.method?.owner.origin === "platform" ? call.method : undefined;

/** Whether it is made on a crypto class, or makes one. `super` calls are not. */
export function isOnCryptoClass(types: TypeSystem, { receiver, isVirtual }: Call, method: MethodDeclaration): boolean {
  if (receiver && !isVirtual) return false;
  const declaration = receiver ? types.declarationOf(receiver.type) : method.owner;
  return declaration?.origin === "platform" && isCryptoClass(declaration.name);
}

/** The operands whose state a platform call changes. */
export function writtenBy(call: Call): readonly Operand[] {
  const method = platformMethodOf(call);
  if (!method) return [];
  const { writesReceiver, writesArguments } = effectsOf(method);
  if (writesArguments.length === 0) return writesReceiver && call.receiver ? [call.receiver] : [];
  const filled = writesArguments.map((index) => call.arguments[index]);
  return [writesReceiver ? call.receiver : undefined, ...filled].filter((operand) => operand !== undefined);
}

const RETURNS_ITS_ARGUMENT = new Set(["java.util.Objects.requireNonNull", "java.nio.ByteBuffer.wrap"]);

/** The operand that a platform call hands back as its result, or as a view that writes through to it. */
export function returnedBy(call: Call): Operand | undefined {
  const method = platformMethodOf(call);
  if (!method) return undefined;
  if (RETURNS_ITS_ARGUMENT.has(`${method.owner.name}.${method.name}`)) return call.arguments[0];
  return effectsOf(method).returnsReceiver ? call.receiver : undefined;
}

/** Whether the call gives the elements of its receiver to a function. */
export function feedsElements(call: Call): boolean {
  return /^(forEach|ifPresent|map|flatMap|filter|anyMatch|allMatch|peek)$/.test(platformMethodOf(call)?.name ?? "");
}

const SPELLED_BY_COMPILERS = new Set(["java.lang.StringBuilder", "java.lang.StringBuffer", "java.util.Iterator"]);

/**
 * Whether the call is how a compiler writes concatenation, boxing, a loop or a null check. Values flow through such
 * a call, but it is no node of the graph, so that source and bytecode give the same paths.
 */
export function isPlumbing({ owner, name }: MethodDeclaration): boolean {
  if (SPELLED_BY_COMPILERS.has(owner.name) || name === "iterator" || name === "requireNonNull") return true;
  return unboxed(classType(owner.name)).kind === "primitive" && /^valueOf$|Value$/.test(name);
}
