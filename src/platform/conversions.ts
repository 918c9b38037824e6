import { classType, erasure, type JavaType, OBJECT, primitive, STRING, simpleName } from "./java-type.js";
import type { TypeSystem } from "./type-system.js";

/** `maybe` is the answer when a type that decides it is unknown. */
export type Fit = "yes" | "maybe" | "no";

const BOXES = new Map([
  ["boolean", "java.lang.Boolean"],
  ["byte", "java.lang.Byte"],
  ["short", "java.lang.Short"],
  ["char", "java.lang.Character"],
  ["int", "java.lang.Integer"],
  ["long", "java.lang.Long"],
  ["float", "java.lang.Float"],
  ["double", "java.lang.Double"],
]);
const UNBOXED = new Map([...BOXES].map(([name, box]) => [box, primitive(name)]));
const IMMUTABLE = new Set([STRING.name, ...BOXES.values()]);
const WIDENING_ORDER = ["byte", "short", "int", "long", "float", "double"];
const ARRAY_SUPERTYPES = new Set([OBJECT.name, "java.lang.Cloneable", "java.io.Serializable"]);

export function boxed(type: JavaType): JavaType {
  const box = type.kind === "primitive" && BOXES.get(type.name);
  return box ? classType(box) : type;
}

export function unboxed(type: JavaType): JavaType {
  return (type.kind === "class" && UNBOXED.get(type.name)) || type;
}

/** Whether no call can change a value of this type. */
export function isImmutable(type: JavaType): boolean {
  if (type.kind === "class") return IMMUTABLE.has(type.name);
  return type.kind === "primitive" || (type.kind === "variable" && erasure(type) === STRING.name);
}

/** Assignment on erased types, with boxing: a loose invocation context (JLS 5.3). */
export function assignability(types: TypeSystem, from: JavaType, to: JavaType): Fit {
  const direct = subtyping(types, from, to);
  if (direct !== "no") return direct;
  return subtyping(types, to.kind === "primitive" ? unboxed(from) : boxed(from), to);
}

/** Assignment on erased types, without boxing: a strict invocation context. */
export function subtyping(types: TypeSystem, from: JavaType, to: JavaType): Fit {
  if (to.kind === "variable") return subtyping(types, from, to.bound);
  switch (from.kind) {
    case "variable":
      return subtyping(types, from.bound, to);
    case "null":
      return fitIf(to.kind !== "primitive");
    case "primitive":
      return fitIf(to.kind === "primitive" && widens(from.name, to.name));
    case "unknown":
      if (from.name === undefined) return "maybe";
      if (to.kind === "unknown") return simpleName(from.name) === simpleName(to.name ?? "") ? "yes" : "maybe";
      if (to.kind !== "class" || isImmutable(to)) return "no";
      return to.name === OBJECT.name ? "yes" : "maybe";
    case "array":
      if (to.kind !== "array") return fitIf(to.kind === "class" && ARRAY_SUPERTYPES.has(to.name));
      if (from.element.kind === "primitive") return fitIf(erasure(from) === erasure(to));
      return subtyping(types, from.element, to.element);
    case "class": {
      if (to.kind === "class" && (from.name === to.name || to.name === OBJECT.name)) return "yes";
      if (to.kind !== "class" && to.kind !== "unknown") return "no";
      const declaration = types.declarationOf(from);
      if (!declaration) return "maybe";
      if (to.kind === "class" && types.ancestorsOf(declaration).some(({ name }) => name === to.name)) return "yes";
      return types.hasMissingAncestor(declaration) && !isImmutable(to) ? "maybe" : "no";
    }
  }
}

/** The type of an arithmetic result (JLS 5.6), if the operands are known to be numbers. */
export function promoted(...operands: JavaType[]): JavaType | undefined {
  const names = operands.map((type) => erasure(unboxed(type)));
  if (!names.every((name) => widens(name, "double"))) return undefined;
  return primitive(["double", "float", "long"].find((name) => names.includes(name)) ?? "int");
}

function widens(from: string, to: string): boolean {
  if (from === to) return true;
  const rank = WIDENING_ORDER.indexOf(from === "char" ? "short" : from);
  return rank >= 0 && rank < WIDENING_ORDER.indexOf(to);
}

const fitIf = (holds: boolean): Fit => (holds ? "yes" : "no");
