import { literal, type Operand, type Variable } from "../../../ir/instructions.js";
import type { FieldDeclaration, MethodDeclaration } from "../../../platform/declarations.js";
import { INT, type JavaType, OBJECT, typeOfClass, UNKNOWN } from "../../../platform/java-type.js";
import type { SourceClass } from "../declarations/source-class.js";
import type { SyntaxNode } from "../syntax.js";
import { lowerValue } from "./expressions.js";
import type { Lowering } from "./lowering.js";

/** What an expression that may be a name turns out to be (JLS 6.5.2). Nothing has been read from it yet. */
export type Meaning =
  | { readonly kind: "value"; readonly operand: Operand }
  | { readonly kind: "local"; readonly variable: Variable }
  | { readonly kind: "field"; readonly field: FieldDeclaration; readonly object: Operand | undefined }
  | { readonly kind: "element"; readonly array: Operand; readonly subscript: Operand }
  | { readonly kind: "type"; readonly type: JavaType }
  /** Also a name that belongs to a missing class. */
  | { readonly kind: "package"; readonly parts: readonly string[] };

export function meaningOf(lowering: Lowering, node: SyntaxNode | undefined): Meaning {
  switch (node?.type) {
    case "identifier":
      return meaningOfName(lowering, node.text);
    case "field_access":
      return meaningOfSelection(lowering, node);
    case "array_access": {
      const array = lowerValue(lowering, node.field("array"));
      return { kind: "element", array, subscript: lowerValue(lowering, node.field("index"), INT) };
    }
    case "super":
      return { kind: "value", operand: superOf(lowering, lowering.owner) };
    default:
      return { kind: "value", operand: lowerValue(lowering, node) };
  }
}

/** What stands before the dot of a call or a field. A chain is lowered in a loop, since it can have thousands of links. */
export function qualifierOf(lowering: Lowering, member: SyntaxNode): Meaning {
  const object = member.field("object");
  const links: SyntaxNode[] = [];
  for (
    let link = object;
    link && link !== lowering.chained?.node;
    link = isLink(link) ? link.field("object") : undefined
  )
    links.push(link);
  for (const node of links.reverse()) {
    lowering.chained = { node, meaning: meaningOf(lowering, node) };
  }
  const meaning = lowering.chained?.meaning ?? meaningOf(lowering, undefined);
  lowering.chained = undefined;
  return meaning;
}

const isLink = ({ type }: SyntaxNode): boolean => type === "method_invocation" || type === "field_access";

export function read(lowering: Lowering, meaning: Meaning): Operand {
  switch (meaning.kind) {
    case "value":
      return meaning.operand;
    case "local":
      return lowering.constants.get(meaning.variable) ?? meaning.variable;
    case "field": {
      const { field, object } = meaning;
      if (field.constant !== undefined) return { ...literal(field.constant, field.type), field };
      return lowering.define(typeOf(lowering, meaning), (target) => ({ op: "getField", target, object, field }));
    }
    case "element": {
      const { array, subscript } = meaning;
      return lowering.define(typeOf(lowering, meaning), (target) => ({ op: "load", target, array, subscript }));
    }
    default:
      return lowering.unknown();
  }
}

export function write(lowering: Lowering, meaning: Meaning, value: Operand): void {
  if (meaning.kind === "local") {
    lowering.emit({ op: "copy", target: meaning.variable, source: value });
  } else if (meaning.kind === "field") {
    lowering.emit({ op: "putField", object: meaning.object, field: meaning.field, value });
  } else if (meaning.kind === "element") {
    lowering.emit({ op: "store", array: meaning.array, subscript: meaning.subscript, value });
  } else {
    lowering.define(UNKNOWN, (target) => ({ op: "compute", target, operator: "=", operands: [value] }));
  }
}

export function typeOf(lowering: Lowering, meaning: Meaning): JavaType {
  switch (meaning.kind) {
    case "value":
      return meaning.operand.type;
    case "local":
      return meaning.variable.type;
    case "field": {
      const { field, object } = meaning;
      return object ? lowering.types.typeOfMember(field.type, field.owner, object.type) : field.type;
    }
    case "element":
      return meaning.array.type.kind === "array" ? meaning.array.type.element : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** The classes whose members a simple name may mean, innermost first. */
function enclosingClasses(lowering: Lowering): SourceClass[] {
  const classes = new Set<SourceClass>();
  for (let body: Lowering | undefined = lowering; body; body = body.parent) {
    for (let owner: SourceClass | undefined = body.owner; owner; owner = owner.outer) classes.add(owner);
  }
  return [...classes];
}

/** The overloads that an unqualified call may mean, and the class whose instance would receive it. */
export function findMethods(
  lowering: Lowering,
  name: string,
): { methods: readonly MethodDeclaration[]; owner?: SourceClass } {
  const { types, unit } = lowering;
  for (const owner of enclosingClasses(lowering)) {
    const methods = types.methodsOf(owner).get(name);
    if (methods) return { methods, owner };
  }
  const imported = unit.staticallyImported(name).flatMap((owner) => types.methodsOf(owner).get(name) ?? []);
  return { methods: imported.filter((method) => method.isStatic) };
}

function superOf(lowering: Lowering, owner: SourceClass, type: JavaType = owner.supertypes[0] ?? OBJECT): Operand {
  const source = lowering.instanceOf(owner);
  return lowering.define(type, (target) => ({ op: "copy", target, source }));
}

/** `Outer.super` and `Interface.super`. */
export function qualifiedSuper(lowering: Lowering, qualifier: Meaning): Operand {
  const outer = enclosingClassNamed(lowering, qualifier);
  if (outer) return superOf(lowering, outer);
  return superOf(lowering, lowering.owner, qualifier.kind === "type" ? qualifier.type : UNKNOWN);
}

function enclosingClassNamed(lowering: Lowering, qualifier: Meaning): SourceClass | undefined {
  const named = qualifier.kind === "type" && lowering.types.declarationOf(qualifier.type);
  return enclosingClasses(lowering).find((owner) => owner === named);
}

function meaningOfName(lowering: Lowering, name: string): Meaning {
  const found = findVariable(lowering, lowering, name);
  if (found) return found;
  for (const owner of lowering.unit.staticallyImported(name)) {
    const field = lowering.types.findField(owner, name);
    if (field?.isStatic) return { kind: "field", field, object: undefined };
  }
  const type = lowering.findType(name);
  return type ? { kind: "type", type } : { kind: "package", parts: [name] };
}

/** Looks outward from `scope`, through its locals and its classes' fields in turn, on behalf of `user`. */
function findVariable(user: Lowering, scope: Lowering, name: string): Meaning | undefined {
  const variable = scope.findLocal(name);
  if (variable) return { kind: "local", variable };
  if (scope.body.role !== "lambda") {
    for (let owner: SourceClass | undefined = scope.owner; owner; owner = owner.outer) {
      const field = user.types.findField(owner, name);
      if (field) return { kind: "field", field, object: field.isStatic ? undefined : user.instanceOf(owner) };
    }
  }
  const outer = scope.parent && findVariable(user, scope.parent, name);
  if (outer?.kind !== "local") return outer;
  const constant = scope.parent?.constants.get(outer.variable);
  return constant ? { kind: "value", operand: constant } : { kind: "local", variable: scope.capture(outer.variable) };
}

function meaningOfSelection(lowering: Lowering, node: SyntaxNode): Meaning {
  const { types, unit } = lowering;
  const qualifier = qualifierOf(lowering, node);
  const name = node.field("field")?.text ?? "";
  if (name === "this") {
    const outer = enclosingClassNamed(lowering, qualifier);
    return { kind: "value", operand: outer ? lowering.instanceOf(outer) : lowering.unknown() };
  }
  if (qualifier.kind === "package") {
    const parts = [...qualifier.parts, name];
    const declaration = unit.linker.findTopLevel(qualifier.parts.join("."), name, unit.file);
    return declaration ? { kind: "type", type: typeOfClass(declaration) } : { kind: "package", parts };
  }
  if (qualifier.kind === "type") {
    const owner = types.declarationOf(qualifier.type);
    const field = owner && types.findField(owner, name);
    if (field) return { kind: "field", field, object: undefined };
    const member = owner && types.findMemberClass(owner, name);
    return { kind: "type", type: member ? typeOfClass(member) : UNKNOWN };
  }
  const object = read(lowering, qualifier);
  const owner = types.declarationOf(object.type);
  const field = owner && types.findField(owner, name);
  if (field) return { kind: "field", field, object: field.isStatic ? undefined : object };
  const operator = `.${name}`;
  const type = name === "length" ? INT : UNKNOWN;
  return {
    kind: "value",
    operand: lowering.define(type, (target) => ({ op: "compute", target, operator, operands: [object] })),
  };
}
