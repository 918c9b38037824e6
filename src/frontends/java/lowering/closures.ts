import type { Operand } from "../../../ir/instructions.js";
import { CONSTRUCTOR, type Parameter } from "../../../platform/declarations.js";
import { erasure, type JavaType, UNKNOWN } from "../../../platform/java-type.js";
import { SourceClass } from "../declarations/source-class.js";
import { parametersOf } from "../declarations/source-members.js";
import { resolveType } from "../declarations/type-names.js";
import type { SyntaxNode } from "../syntax.js";
import { emitInvocation, overloadsIn } from "./calls.js";
import { lowerValue } from "./expressions.js";
import { Lowering } from "./lowering.js";
import { lowerMember } from "./members.js";
import { type Meaning, meaningOf, read } from "./names.js";
import type { FunctionArgument } from "./overloads.js";
import { lowerStatement } from "./statements.js";

const TYPE_SYNTAX = /_type$|type_identifier$/;

export function functionArgumentOf(node: SyntaxNode): FunctionArgument | undefined {
  if (node.type === "method_reference") return { kind: "function", arity: undefined };
  return node.type === "lambda_expression" ? { kind: "function", arity: parameterNodesOf(node).length } : undefined;
}

/** Lowers a lambda or a method reference, of the given functional interface, to a body of its own. */
export function lowerFunction(
  outer: Lowering,
  node: SyntaxNode,
  type: JavaType,
): { operand: Operand; returns: JavaType } {
  const functional = outer.types.functionalMethodOf(type);
  const seen = (declared: JavaType | undefined): JavaType =>
    functional && declared ? outer.types.typeOfMember(declared, functional.owner, type) : UNKNOWN;
  const inferred = (functional?.parameters ?? []).map(({ name, type }) => ({ name, type: seen(type) }));
  const isLambda = node.type === "lambda_expression";
  const qualifier = isLambda ? undefined : qualifierOfReference(outer, node);

  const lowering = new Lowering(
    {
      owner: outer.owner,
      role: "lambda",
      name: outer.body.name,
      method: undefined,
      returns: seen(functional?.returns),
      hasSelf: false,
      parameters: isLambda ? lambdaParameters(outer, node, inferred) : inferred,
      scope: outer,
      position: node.start,
    },
    outer.fragment,
    outer,
  );
  const code = node.field("body");
  if (code?.type === "block") {
    lowerStatement(lowering, code);
  } else {
    const value = qualifier
      ? callReferenced(lowering, node, qualifier)
      : lowerValue(lowering, code, lowering.body.returns);
    const isVoid = erasure(lowering.body.returns) === "void" || erasure(value.type) === "void";
    lowering.returned = isVoid ? UNKNOWN : value.type;
    lowering.emit({ op: "return", value: isVoid ? undefined : value });
  }
  const bodies = [lowering.finish()];
  const operand = outer.define(type, (target) => ({ op: "closure", target, bodies }), node.start);
  return { operand, returns: lowering.returned };
}

export function lowerLocalClass(lowering: Lowering, node: SyntaxNode): void {
  const name = node.field("name")?.text ?? "";
  const declaration = new SourceClass(`${lowering.owner.name}$${name}`, node, lowering);
  lowering.localClasses.set(name, declaration.type);
  lowerMembersOf(lowering, declaration);
}

/** `base` is the object as its supertype's constructor leaves it. */
export function lowerAnonymousClass(lowering: Lowering, body: SyntaxNode, base: Operand): Operand {
  const declaration = new SourceClass(`${lowering.owner.name}$${body.start}`, body, lowering, base.type);
  lowerMembersOf(lowering, declaration);
  return lowering.define(declaration.type, (target) => ({ op: "cast", target, source: base }), body.start);
}

function lowerMembersOf(lowering: Lowering, local: SourceClass): void {
  const classes = [local];
  for (const declaration of classes) classes.push(...declaration.nestedClasses);
  const bodies = classes
    .flatMap((declaration) => declaration.code)
    .map((member) => {
      const body = lowerMember(member, member.syntax, lowering.fragment, lowering);
      lowering.fragment.remember(member, body);
      return body;
    });
  lowering.emit({ op: "closure", bodies }, local.syntax.start);
}

function parameterNodesOf(lambda: SyntaxNode): readonly SyntaxNode[] {
  const list = lambda.field("parameters");
  if (!list) return [];
  return list.type.endsWith("_parameters") ? list.named : [list];
}

function lambdaParameters(outer: Lowering, lambda: SyntaxNode, inferred: readonly Parameter[]): Parameter[] {
  const list = lambda.field("parameters");
  const written =
    list?.type === "formal_parameters"
      ? parametersOf(outer, list)
      : parameterNodesOf(lambda).map(({ text }) => ({ name: text, type: UNKNOWN }));
  return written.map(({ name, type }, index) => ({
    name,
    type: type === UNKNOWN ? (inferred[index]?.type ?? type) : type,
  }));
}

/** The part before `::` is evaluated where the reference is written, not where it is called. */
function qualifierOfReference(outer: Lowering, reference: SyntaxNode): Meaning {
  const [node] = reference.named;
  if (node && TYPE_SYNTAX.test(node.type)) return { kind: "type", type: resolveType(outer, node) };
  const meaning = meaningOf(outer, node);
  if (meaning.kind === "package") return { kind: "type", type: UNKNOWN };
  return meaning.kind === "type" ? meaning : { kind: "value", operand: read(outer, meaning) };
}

function callReferenced(lowering: Lowering, reference: SyntaxNode, meaning: Meaning): Operand {
  const name = reference.child("new") ? CONSTRUCTOR : (reference.named.at(-1)?.text ?? "");
  let values: readonly Operand[] = lowering.body.parameters;
  let receiver = meaning.kind === "value" ? meaning.operand : undefined;
  if (receiver?.kind === "variable") receiver = lowering.capture(receiver);
  let qualifier = meaning.kind === "type" ? meaning.type : (receiver?.type ?? UNKNOWN);
  const methods = overloadsIn(lowering, qualifier, name);
  const takesAll = methods.some((method) => method.isStatic && method.parameters.length === values.length);
  if (!receiver && name !== CONSTRUCTOR && !takesAll && values.length > 0) {
    [receiver, ...values] = values;
    const owner = lowering.types.declarationOf(qualifier);
    qualifier = (owner && receiver && lowering.types.asAncestor(receiver.type, owner)) ?? qualifier;
  }
  const isVirtual = name !== CONSTRUCTOR && !reference.child("super");
  return emitInvocation(lowering, {
    callee: { methods, qualifier, receiver, isVirtual },
    name,
    arguments: values,
    position: reference.start,
  });
}
