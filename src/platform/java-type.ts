import type { ClassDeclaration, MethodDeclaration } from "./declarations.js";
import { stored } from "./memoize.js";

export interface ClassType {
  readonly kind: "class";
  /** The binary name, as in `java.security.KeyStore$Entry`. */
  readonly name: string;
  /** Empty for a raw type. A wildcard stands as its bound, upper or lower, and a bare `?` as `Object`. */
  readonly arguments: readonly JavaType[];
  /** Set for the program's own classes, whose names need not be unique in a workspace. */
  readonly declaration?: ClassDeclaration;
}

export interface TypeVariable {
  readonly kind: "variable";
  readonly name: string;
  /** The first bound, which is also the erasure. */
  readonly bound: JavaType;
}

export type JavaType =
  | ClassType
  | TypeVariable
  | { readonly kind: "primitive"; readonly name: string }
  | { readonly kind: "array"; readonly element: JavaType }
  | { readonly kind: "null" }
  /** `name` is what the source calls a class that we cannot find. Without it, the type may be a primitive too. */
  | { readonly kind: "unknown"; readonly name?: string };

export const primitive = (name: string): JavaType => ({ kind: "primitive", name });
export const arrayOf = (element: JavaType): JavaType => ({ kind: "array", element });
export const classType = (name: string, ...typeArguments: JavaType[]): ClassType => ({
  kind: "class",
  name,
  arguments: typeArguments,
});

export const UNKNOWN: JavaType = { kind: "unknown" };
export const NULL: JavaType = { kind: "null" };
export const VOID = primitive("void");
export const INT = primitive("int");
export const BOOLEAN = primitive("boolean");
export const OBJECT = classType("java.lang.Object");
export const STRING = classType("java.lang.String");

export function typeOfClass(declaration: ClassDeclaration, typeArguments: readonly JavaType[] = []): ClassType {
  const { name, origin } = declaration;
  return origin === "program"
    ? { kind: "class", name, arguments: typeArguments, declaration }
    : { kind: "class", name, arguments: typeArguments };
}

/** The erased name, as in `byte[]` or `java.util.Map$Entry`. An unknown type is `?`. */
export function erasure(type: JavaType): string {
  switch (type.kind) {
    case "class":
    case "primitive":
      return type.name;
    case "array":
      return `${erasure(type.element)}[]`;
    case "variable":
      return erasure(type.bound);
    case "null":
      return "null";
    case "unknown":
      return "?";
  }
}

export function simpleName(binaryName: string): string {
  return binaryName.slice(Math.max(binaryName.lastIndexOf("."), binaryName.lastIndexOf("$")) + 1);
}

/** A method's token in paths and vocabularies, as in `javax.crypto.Cipher.init(int,java.security.Key):void`. */
export function signatureOf(method: MethodDeclaration): string {
  if (method.owner.origin !== "platform") return spelledSignatureOf(method);
  return platformSignatures.get(method) ?? stored(platformSignatures, method, spelledSignatureOf(method));
}

const platformSignatures = new WeakMap<MethodDeclaration, string>();

function spelledSignatureOf(method: MethodDeclaration): string {
  const parameters = method.parameters.map((parameter) => erasure(parameter.type));
  return `${method.owner.name}.${method.name}(${parameters.join(",")}):${erasure(method.returns)}`;
}
