import type { ClassDeclaration } from "../../../platform/declarations.js";
import {
  arrayOf,
  type JavaType,
  OBJECT,
  primitive,
  type TypeVariable,
  typeOfClass,
  UNKNOWN,
} from "../../../platform/java-type.js";
import type { SyntaxNode } from "../syntax.js";
import type { CompilationUnit } from "./compilation-unit.js";

/** A region of source in which simple type names have a meaning. */
export interface TypeScope {
  readonly unit: CompilationUnit;
  findType(simpleName: string): JavaType | undefined;
}

const ANNOTATIONS = new Set(["annotation", "marker_annotation", "modifiers"]);

export const withoutAnnotations = (node: SyntaxNode): SyntaxNode[] =>
  node.named.filter((child) => !ANNOTATIONS.has(child.type));

export function resolveType(scope: TypeScope, node: SyntaxNode | undefined): JavaType {
  switch (node?.type) {
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
    case "void_type":
      return primitive(node.text);
    case "type_identifier":
    case "identifier":
      return scope.findType(node.text) ?? (node.text === "var" ? UNKNOWN : { kind: "unknown", name: node.text });
    case "scoped_type_identifier":
    case "scoped_identifier":
    case "field_access":
      return resolveQualified(scope, namePartsOf(node));
    case "array_type":
      return withDimensions(resolveType(scope, node.field("element")), node.field("dimensions"));
    case "generic_type": {
      const raw = resolveType(scope, node.named[0]);
      const typeArguments = node.child("type_arguments")?.named.map((argument) => resolveType(scope, argument));
      return raw.kind === "class" ? { ...raw, arguments: typeArguments ?? [] } : raw;
    }
    case "annotated_type":
    case "wildcard": {
      const bound = withoutAnnotations(node).findLast((child) => child.type !== "super");
      return bound ? resolveType(scope, bound) : OBJECT;
    }
    default:
      return UNKNOWN;
  }
}

/** The type of a variable, parameter or field, whose name may carry brackets of its own. */
export function declaredType(scope: TypeScope, type: SyntaxNode | undefined, declarator: SyntaxNode): JavaType {
  return withDimensions(resolveType(scope, type), declarator.field("dimensions"));
}

export function withDimensions(element: JavaType, dimensions: SyntaxNode | undefined): JavaType {
  const count = dimensions?.type === "dimensions_expr" ? 1 : (dimensions?.text.match(/\[/g)?.length ?? 0);
  let type = element;
  for (let depth = 0; depth < count; depth++) type = arrayOf(type);
  return type;
}

/** The identifiers of a dotted name, without its annotations and type arguments. */
export function namePartsOf(node: SyntaxNode, parts: string[] = []): string[] {
  if (node.type === "identifier" || node.type === "type_identifier") parts.push(node.text);
  for (const child of node.named) {
    if (child.type !== "type_arguments" && !ANNOTATIONS.has(child.type)) namePartsOf(child, parts);
  }
  return parts;
}

function resolveQualified(scope: TypeScope, parts: readonly string[]): JavaType {
  const { unit } = scope;
  const first = scope.findType(parts[0] ?? "");
  const found = first ? unit.findNested(unit.types.declarationOf(first), parts.slice(1)) : unit.findQualified(parts);
  return found ? typeOfClass(found) : { kind: "unknown", name: parts.join(".") };
}

export function nameOfType(type: JavaType): string {
  return ("name" in type && type.name) || "?";
}

/** The scope that a class's or a method's type parameters open. */
export class TypeParameterScope implements TypeScope {
  readonly unit: CompilationUnit;
  readonly variables: readonly TypeVariable[];

  constructor(
    private readonly outer: TypeScope,
    list: SyntaxNode | undefined,
  ) {
    this.unit = outer.unit;
    this.variables = list?.named.map((parameter) => new TypeParameter(this, parameter)) ?? [];
  }

  findType(simpleName: string): JavaType | undefined {
    return this.variables.find(({ name }) => name === simpleName) ?? this.outer.findType(simpleName);
  }
}

class TypeParameter implements TypeVariable {
  readonly kind = "variable";
  readonly name: string;
  readonly #scope: TypeScope;
  readonly #syntax: SyntaxNode;
  #bound: JavaType | undefined;

  constructor(scope: TypeScope, syntax: SyntaxNode) {
    this.name = syntax.child("type_identifier")?.text ?? "?";
    this.#scope = scope;
    this.#syntax = syntax;
  }

  get bound(): JavaType {
    if (!this.#bound) {
      this.#bound = OBJECT; // Stands in while a bound that names its own variable is resolved.
      const written = this.#syntax.child("type_bound")?.named[0];
      const type = written ? resolveType(this.#scope, written) : OBJECT;
      this.#bound = type.kind === "variable" ? type.bound : type;
    }
    return this.#bound;
  }
}

export const optionalType = (declaration: ClassDeclaration | undefined): JavaType | undefined =>
  declaration && typeOfClass(declaration);
