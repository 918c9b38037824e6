import { converted, folded } from "../../../ir/folding.js";
import { literal, type Operand, type Variable } from "../../../ir/instructions.js";
import { boxed, isImmutable, promoted, subtyping, unboxed } from "../../../platform/conversions.js";
import { BOOLEAN, classType, erasure, INT, type JavaType, STRING, UNKNOWN } from "../../../platform/java-type.js";
import { resolveType, withDimensions } from "../declarations/type-names.js";
import type { SyntaxNode } from "../syntax.js";
import { lowerCreation, lowerInvocation } from "./calls.js";
import { lowerFunction } from "./closures.js";
import { isShortCircuit, lowerCondition, lowerInstanceof } from "./conditions.js";
import { literalOf } from "./literals.js";
import type { Lowering } from "./lowering.js";
import { type Meaning, meaningOf, read, typeOf, write } from "./names.js";
import { lowerStatement } from "./statements.js";
import { lowerSwitch } from "./switches.js";

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "!"]);

/** Emits the expression's code and returns its value. `expected` types lambdas and array initializers. */
export function lowerValue(lowering: Lowering, node: SyntaxNode | undefined, expected?: JavaType): Operand {
  if (!node) return lowering.unknown();
  lowering.descend();
  const value = lowerExpression(lowering, node, expected);
  lowering.ascend();
  return value;
}

function lowerExpression(lowering: Lowering, node: SyntaxNode, expected: JavaType | undefined): Operand {
  lowering.position = node.start;

  switch (node.type) {
    case "identifier":
    case "field_access":
    case "array_access":
    case "super":
      return read(lowering, meaningOf(lowering, node));
    case "this":
      return lowering.instanceOf(lowering.owner);
    case "parenthesized_expression":
      return lowerValue(lowering, node.named.findLast((child) => child.type !== "ERROR") ?? node.named[0], expected);
    case "method_invocation":
      return lowerInvocation(lowering, node);
    case "object_creation_expression":
      return lowerCreation(lowering, node);
    case "lambda_expression":
    case "method_reference":
      return lowerFunction(lowering, node, expected ?? UNKNOWN).operand;
    case "assignment_expression":
      return lowerAssignment(lowering, node);
    case "update_expression":
      return lowerUpdate(lowering, node);
    case "binary_expression":
      return isShortCircuit(node) ? lowerChoice(lowering, node, true, false, BOOLEAN) : lowerBinary(lowering, node);
    case "unary_expression":
      return compute(lowering, operatorOf(node), [lowerValue(lowering, node.field("operand"))]);
    case "ternary_expression":
      return lowerChoice(
        lowering,
        node.field("condition"),
        node.field("consequence"),
        node.field("alternative"),
        expected,
      );
    case "instanceof_expression":
      return lowerInstanceof(lowering, node);
    case "cast_expression":
      return lowerCast(lowering, node);
    case "array_creation_expression":
      return lowerArrayCreation(lowering, node);
    case "array_initializer":
      return lowerArrayInitializer(lowering, node, expected ?? UNKNOWN);
    case "class_literal":
      return lowering.unknown(classType("java.lang.Class", boxed(resolveType(lowering, node.named[0]))));
    case "switch_expression": {
      const merger = new ValueMerger(lowering, expected);
      lowerSwitch(lowering, node, [], { expected, yields: (value) => merger.add(value) });
      return merger.result();
    }
    case "ERROR":
      lowerStatement(lowering, node);
      return lowering.unknown();
    default:
      return literalOf(node) ?? lowering.unknown();
  }
}

export const operatorOf = (node: SyntaxNode): string => node.field("operator")?.type ?? "";

export function compute(lowering: Lowering, operator: string, operands: readonly Operand[]): Operand {
  const type = resultType(
    operator,
    operands.map((operand) => operand.type),
  );
  return (
    folded(operator, operands, type) ??
    lowering.define(type, (target) => ({ op: "compute", target, operator, operands }))
  );
}

function resultType(operator: string, operands: readonly JavaType[]): JavaType {
  const names = operands.map((type) => erasure(unboxed(type)));
  if (operator === "+" && names.includes(STRING.name)) return STRING;
  if (COMPARISONS.has(operator) || names.includes("boolean")) return BOOLEAN;
  return promoted(...(/<<|>>/.test(operator) ? operands.slice(0, 1) : operands)) ?? UNKNOWN;
}

/** A loop over the left spine, since a generated concatenation can have thousands of terms. */
function lowerBinary(lowering: Lowering, node: SyntaxNode): Operand {
  const spine: SyntaxNode[] = [];
  let first: SyntaxNode | undefined = node;
  for (; first?.type === "binary_expression" && !isShortCircuit(first); first = first.field("left")) spine.push(first);
  return spine.reduceRight(
    (left, term) => compute(lowering, operatorOf(term), [left, lowerValue(lowering, term.field("right"))]),
    lowerValue(lowering, first),
  );
}

/** What is assigned may stand in parentheses (JLS 15.8.5). */
function placeOf(lowering: Lowering, node: SyntaxNode | undefined): Meaning {
  let inner = node;
  while (inner?.type === "parenthesized_expression") inner = inner.named[0];
  return meaningOf(lowering, inner);
}

function lowerAssignment(lowering: Lowering, node: SyntaxNode): Operand {
  const place = placeOf(lowering, node.field("left"));
  const operator = operatorOf(node).slice(0, -1);
  const previous = operator ? read(lowering, place) : undefined;
  const right = lowerValue(lowering, node.field("right"), typeOf(lowering, place));
  const value = previous ? compute(lowering, operator, [previous, right]) : right;
  lowering.position = node.start;
  write(lowering, place, value);
  return place.kind === "local" ? place.variable : value;
}

function lowerUpdate(lowering: Lowering, node: SyntaxNode): Operand {
  const place = placeOf(lowering, node.named[0]);
  const source = read(lowering, place);
  const before = lowering.define(source.type, (target) => ({ op: "copy", target, source }));
  const after = compute(lowering, node.child("++") ? "+" : "-", [before, literal(1, INT)]);
  write(lowering, place, after);
  return node.children[0]?.isNamed ? before : after;
}

function lowerCast(lowering: Lowering, node: SyntaxNode): Operand {
  const type = resolveType(lowering, node.field("type"));
  const source = lowerValue(lowering, node.field("value"), type);
  if (source.kind === "literal" && source.value !== null && isImmutable(type)) return converted(source.value, type);
  return lowering.define(type, (target) => ({ op: "cast", target, source }), node.start);
}

function lowerChoice(
  lowering: Lowering,
  condition: SyntaxNode | undefined,
  consequence: SyntaxNode | boolean | undefined,
  alternative: SyntaxNode | boolean | undefined,
  expected: JavaType | undefined,
): Operand {
  const merger = new ValueMerger(lowering, expected);
  const add = (side: typeof consequence): void =>
    merger.add(typeof side === "boolean" ? literal(side, BOOLEAN) : lowerValue(lowering, side, expected));
  lowering.inScope(() => {
    const otherwise = lowerCondition(lowering, condition);
    add(consequence);
    const end = lowering.leave();
    lowering.frontier = otherwise;
    add(alternative);
    lowering.merge(end);
  });
  return merger.result();
}

/** Gathers the values of a conditional's or a switch's arms into one temporary. */
class ValueMerger {
  readonly #target: Variable;
  #type: JavaType | undefined;

  constructor(
    private readonly lowering: Lowering,
    private readonly expected: JavaType | undefined,
  ) {
    this.#target = lowering.variable(UNKNOWN);
  }

  add(source: Operand): void {
    this.lowering.emit({ op: "copy", target: this.#target, source });
    const { type } = source;
    if (type.kind === "null" || type.kind === "unknown") return;
    if (!this.#type || subtyping(this.lowering.types, this.#type, type) === "yes") this.#type = type;
  }

  result(): Operand {
    const source = this.#target;
    return this.lowering.define(this.#type ?? this.expected ?? UNKNOWN, (target) => ({ op: "copy", target, source }));
  }
}

function lowerArrayCreation(lowering: Lowering, node: SyntaxNode): Operand {
  const dimensions = node.fields("dimensions");
  const type = dimensions.reduce(withDimensions, resolveType(lowering, node.field("type")));
  const initializer = node.field("value");
  if (initializer) return lowerArrayInitializer(lowering, initializer, type);
  const lengths = dimensions
    .filter((dimension) => dimension.type === "dimensions_expr")
    .map((dimension) => lowerValue(lowering, dimension.named.at(-1), INT));
  return lowering.define(type, (target) => ({ op: "newArray", target, lengths }), node.start);
}

function lowerArrayInitializer(lowering: Lowering, node: SyntaxNode, type: JavaType): Operand {
  const elementType = type.kind === "array" ? type.element : undefined;
  const elements = node.named.map((element) => lowerValue(lowering, element, elementType));
  return lowering.define(type, (target) => ({ op: "arrayOf", target, elements }), node.start);
}
