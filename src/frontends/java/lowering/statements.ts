import type { Frontier } from "../../../ir/builder.js";
import { converted } from "../../../ir/folding.js";
import type { Operand } from "../../../ir/instructions.js";
import { isImmutable } from "../../../platform/conversions.js";
import { UNKNOWN } from "../../../platform/java-type.js";
import { CLASS_DECLARATIONS } from "../declarations/source-class.js";
import { hasModifier } from "../declarations/source-members.js";
import { declaredType } from "../declarations/type-names.js";
import type { SyntaxNode } from "../syntax.js";
import { lowerDelegation } from "./calls.js";
import { lowerLocalClass } from "./closures.js";
import { lowerCondition } from "./conditions.js";
import { lowerSynchronized, lowerTry } from "./exceptions.js";
import { lowerValue } from "./expressions.js";
import { lowerLoop } from "./loops.js";
import type { Enclosure, Lowering } from "./lowering.js";
import { lowerSwitch } from "./switches.js";

const EXPRESSIONS = /_expression$|^method_invocation$|_access$/;

export function lowerStatement(lowering: Lowering, node: SyntaxNode | undefined, labels: readonly string[] = []): void {
  if (!node) return;
  lowering.descend();
  lowering.position = node.start;

  switch (node.type) {
    case "block":
    case "constructor_body":
      lowering.inScope(() => lowerChildren(lowering, node));
      break;
    case "local_variable_declaration":
      for (const declarator of node.fields("declarator")) lowerDeclarator(lowering, node, declarator);
      break;
    case "explicit_constructor_invocation":
      lowerDelegation(lowering, node);
      break;
    case "if_statement":
      lowerIf(lowering, node);
      break;
    case "while_statement":
    case "do_statement":
    case "for_statement":
    case "enhanced_for_statement":
      lowerLoop(lowering, node, labels);
      break;
    case "switch_expression":
      lowerSwitch(lowering, node, labels);
      break;
    case "try_statement":
    case "try_with_resources_statement":
      lowerTry(lowering, node);
      break;
    case "synchronized_statement":
      lowerSynchronized(lowering, node);
      break;
    case "labeled_statement": {
      const all = [...labels, node.named[0]?.text ?? ""];
      lowering.within({ kind: "label" }, all, () => lowerStatement(lowering, node.named[1], all));
      break;
    }
    case "break_statement":
    case "continue_statement":
      lowerJump(lowering, node);
      break;
    case "yield_statement":
      lowerYield(lowering, node.named[0]);
      break;
    case "return_statement":
      lowerReturn(lowering, node);
      break;
    case "throw_statement":
      lowering.emit({ op: "throw", value: lowerValue(lowering, node.named[0]) }, node.start);
      break;
    case "assert_statement":
      lowerAssert(lowering, node);
      break;
    default:
      if (CLASS_DECLARATIONS.has(node.type)) lowerLocalClass(lowering, node);
      else if (EXPRESSIONS.test(node.type)) lowerValue(lowering, node);
      // An expression statement, or whatever the parser recovered around a syntax error.
      else lowerChildren(lowering, node);
  }
  lowering.ascend();
}

function lowerChildren(lowering: Lowering, node: SyntaxNode): void {
  for (const child of node.named) lowerStatement(lowering, child);
}

/** Also a resource of a `try`, which is its own declarator. */
export function lowerDeclarator(lowering: Lowering, declaration: SyntaxNode, declarator: SyntaxNode): void {
  const written = declaredType(lowering, declaration.field("type"), declarator);
  const initializer = declarator.field("value");
  const source = initializer && lowerValue(lowering, initializer, written);
  const type = written === UNKNOWN && source ? source.type : written;
  const target = lowering.declare(declarator.field("name")?.text ?? "_", type);
  if (!source) return;
  lowering.emit({ op: "copy", target, source }, declarator.start);
  if (source.kind === "literal" && source.value !== null && isImmutable(type) && hasModifier(declaration, "final")) {
    lowering.constants.set(target, converted(source.value, type));
  }
}

/** A loop over `else if`, of which generated code can have thousands. */
function lowerIf(lowering: Lowering, node: SyntaxNode): void {
  const arms: { depth: number; end: Frontier }[] = [];
  let next: SyntaxNode | undefined = node;
  for (; next?.type === "if_statement"; next = next.field("alternative")) {
    const [depth, consequence] = [lowering.scopeDepth, next.field("consequence")];
    const otherwise = lowerCondition(lowering, next.field("condition"));
    lowering.inScope(() => lowerStatement(lowering, consequence));
    arms.push({ depth, end: lowering.leave() });
    lowering.frontier = otherwise;
  }
  lowering.inScope(() => lowerStatement(lowering, next));
  const [first, second] = arms;
  if (second) lowering.closeScope(second.depth);
  const ends = arms.map(({ end }) => end).reverse();
  lowering.merge(ends.slice(0, -1).flat());
  // A pattern's variables outlive the statement only when one side cannot finish (JLS 6.3.2.2).
  if (first?.end.length && lowering.frontier.length > 0) lowering.closeScope(first.depth);
  lowering.merge(first?.end ?? []);
}

function lowerJump(lowering: Lowering, node: SyntaxNode): void {
  const label = node.named[0]?.text;
  const isBreak = node.type === "break_statement";
  const isDestination = ({ kind, labels }: Enclosure): boolean =>
    label === undefined
      ? kind === "loop" || (isBreak && kind === "switch")
      : labels.includes(label) && (isBreak || kind === "loop");
  const destination = lowering.enclosures.findLast(isDestination);
  if (!destination) return;
  lowering.cleanUpTo(destination);
  (isBreak ? destination.breaks : destination.continues).push(lowering.leave());
}

export function lowerYield(lowering: Lowering, expression: SyntaxNode | undefined): void {
  const destination = lowering.enclosures.findLast(({ kind }) => kind === "switchExpression");
  const value = lowerValue(lowering, expression, destination?.expected);
  if (!destination) return;
  destination.yields?.(value);
  lowering.cleanUpTo(destination);
  destination.breaks.push(lowering.leave());
}

function lowerReturn(lowering: Lowering, node: SyntaxNode): void {
  const [expression] = node.named;
  let value: Operand | undefined = expression && lowerValue(lowering, expression, lowering.body.returns);
  if (value && value.type.kind !== "null") lowering.returned = value.type;
  if (value?.kind === "variable" && value.name && lowering.enclosures.some(({ cleanUp }) => cleanUp)) {
    // A `finally` block that assigns the variable does not change what is returned.
    const source = value;
    value = lowering.define(source.type, (target) => ({ op: "copy", target, source }));
  }
  lowering.cleanUpTo();
  lowering.emit({ op: "return", value }, node.start);
}

function lowerAssert(lowering: Lowering, node: SyntaxNode): void {
  const [condition, message] = node.named;
  const failed = lowerCondition(lowering, condition);
  const passed = lowering.leave();
  lowering.frontier = failed;
  if (message) lowerValue(lowering, message);
  lowering.emit({ op: "throw", value: lowering.unknown() });
  lowering.frontier = passed;
}
