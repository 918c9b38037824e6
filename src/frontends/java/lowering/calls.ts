import type { Operand, Variable } from "../../../ir/instructions.js";
import { CONSTRUCTOR, type MethodDeclaration } from "../../../platform/declarations.js";
import { classType, erasure, type JavaType, OBJECT, typeOfClass, UNKNOWN } from "../../../platform/java-type.js";
import { substitute } from "../../../platform/type-system.js";
import { resolveType } from "../declarations/type-names.js";
import { HOLE_NAME, type SyntaxNode } from "../syntax.js";
import { functionArgumentOf, lowerAnonymousClass, lowerFunction } from "./closures.js";
import { lowerValue } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { findMethods, qualifiedSuper, qualifierOf, read } from "./names.js";
import { chooseOverload, type FunctionArgument, Inference, parameterTypeAt } from "./overloads.js";

/** A lambda waits, unlowered, until the overload that gives it a type is chosen. */
type Argument = Operand | (FunctionArgument & { readonly node: SyntaxNode });

interface Callee {
  readonly methods: readonly MethodDeclaration[];
  /** The receiver's type, the class before the dot, or the class after `new`. */
  readonly qualifier: JavaType;
  readonly receiver: Operand | undefined;
  readonly isVirtual: boolean;
}

export interface Invocation {
  readonly callee: Callee;
  readonly name: string;
  readonly arguments: readonly Argument[];
  readonly typeArguments?: readonly JavaType[] | undefined;
  readonly position: number;
}

export function lowerInvocation(lowering: Lowering, node: SyntaxNode): Operand {
  const nameNode = node.field("name") ?? node;
  const name = nameNode.text;
  const position = nameNode.start;
  const callee = node.field("object") ? qualifiedCallee(lowering, node, name) : unqualifiedCallee(lowering, name);
  const values = lowerArguments(lowering, node.field("arguments"));
  if (name === HOLE_NAME) return emitHole(lowering, callee, values, position);
  const typeArguments = node.field("type_arguments")?.named.map((argument) => resolveType(lowering, argument));
  return emitInvocation(lowering, { callee, name, arguments: values, typeArguments, position });
}

export function lowerCreation(lowering: Lowering, node: SyntaxNode): Operand {
  const written = node.field("type");
  const outer = node.children[0]?.isNamed ? lowerValue(lowering, node.children[0]) : undefined;
  const owner = outer && lowering.types.declarationOf(outer.type);
  const inner = owner && written && lowering.types.findMemberClass(owner, (written.named[0] ?? written).text);
  const type = inner ? typeOfClass(inner) : resolveType(lowering, written);
  const body = node.child("class_body");
  const isInterface = lowering.types.declarationOf(type)?.isInterface;
  const object = isInterface
    ? lowering.unknown(type)
    : lowerConstruction(lowering, type, node.field("arguments"), node.start);
  return body ? lowerAnonymousClass(lowering, body, object) : object;
}

export function lowerConstruction(
  lowering: Lowering,
  type: JavaType,
  list: SyntaxNode | undefined,
  position: number = lowering.position,
  receiver?: Operand,
): Operand {
  const methods = overloadsIn(lowering, type, CONSTRUCTOR);
  const values = lowerArguments(lowering, list);
  const callee: Callee = { methods, qualifier: type, receiver, isVirtual: false };
  return emitInvocation(lowering, { callee, name: CONSTRUCTOR, arguments: values, position });
}

/** `this(…)` and `super(…)`. */
export function lowerDelegation(lowering: Lowering, node: SyntaxNode): void {
  const { owner } = lowering;
  const type = node.field("constructor")?.type === "this" ? owner.type : (owner.supertypes[0] ?? OBJECT);
  lowerConstruction(lowering, type, node.field("arguments"), node.start, lowering.instanceOf(owner));
}

export function overloadsIn(lowering: Lowering, type: JavaType, name: string): readonly MethodDeclaration[] {
  const declaration = lowering.types.declarationOf(type);
  return (declaration && lowering.types.methodsOf(declaration).get(name)) ?? [];
}

/** Chooses the overload, infers its type arguments, and emits the call. */
export function emitInvocation(lowering: Lowering, invocation: Invocation): Operand {
  const { types } = lowering;
  const { name, callee } = invocation;
  const { qualifier, isVirtual } = callee;
  const argumentTypes = invocation.arguments.map((argument) =>
    argument.kind === "function" ? argument : argument.type,
  );
  const overload = chooseOverload(types, callee.methods, argumentTypes);
  const method = overload?.method;
  const isNew = name === CONSTRUCTOR && !callee.receiver;
  const isDiamond = isNew && qualifier.kind === "class" && qualifier.arguments.length === 0;
  const classVariables = (isDiamond && method?.owner.typeParameters) || [];

  const inference = new Inference(types, [...(method?.typeParameters ?? []), ...classVariables]);
  for (const [index, type] of invocation.typeArguments?.entries() ?? [])
    inference.bind(method?.typeParameters[index], type);
  const parameterAt = (index: number): JavaType =>
    overload
      ? types.typeOfMember(parameterTypeAt(overload.method, index, overload.spreads), overload.method.owner, qualifier)
      : UNKNOWN;
  for (const [index, type] of argumentTypes.entries())
    if (type.kind !== "function") inference.match(parameterAt(index), type);
  const values = invocation.arguments.map((argument, index) => {
    if (argument.kind !== "function") return argument;
    const parameter = parameterAt(index);
    const { operand, returns } = lowerFunction(lowering, argument.node, substitute(parameter, inference.bindings));
    const functional = types.functionalMethodOf(parameter);
    if (functional) inference.match(types.typeOfMember(functional.returns, functional.owner, parameter), returns);
    return operand;
  });

  if (overload?.spreads) {
    const fixed = overload.method.parameters.length - 1;
    const elements = values.splice(fixed);
    const type = parameterTypeAt(overload.method, fixed, false);
    values.push(lowering.define(type, (target) => ({ op: "arrayOf", target, elements }), invocation.position));
  }
  const declared = isNew ? withVariables(qualifier, classVariables) : resultOf(lowering, method, qualifier);
  const result = lowering.variable(substitute(declared, inference.bindings));
  const target: Variable | undefined = erasure(result.type) === "void" ? undefined : result;
  const receiver = method?.isStatic ? undefined : callee.receiver;
  lowering.emit({ op: "call", target, name, method, receiver, arguments: values, isVirtual }, invocation.position);
  return result;
}

function withVariables(type: JavaType, variables: readonly JavaType[]): JavaType {
  return type.kind === "class" && variables.length > 0 ? { ...type, arguments: variables } : type;
}

function resultOf(lowering: Lowering, method: MethodDeclaration | undefined, qualifier: JavaType): JavaType {
  if (!method) return UNKNOWN;
  // Two methods of `Object` have result types that no declaration can state (JLS 4.3.2 and 10.7).
  if (method.name === "clone" && qualifier.kind === "array") return qualifier;
  if (method.name === "getClass" && method.owner.name === OBJECT.name) return classType("java.lang.Class", qualifier);
  return method.isStatic ? method.returns : lowering.types.typeOfMember(method.returns, method.owner, qualifier);
}

function qualifiedCallee(lowering: Lowering, node: SyntaxNode, name: string): Callee {
  const meaning = qualifierOf(lowering, node);
  const afterSuper = node.child("super");
  if (!afterSuper && (meaning.kind === "type" || meaning.kind === "package")) {
    const qualifier = meaning.kind === "type" ? meaning.type : UNKNOWN;
    return { methods: overloadsIn(lowering, qualifier, name), qualifier, receiver: undefined, isVirtual: false };
  }
  const isQualifiedSuper = afterSuper && afterSuper !== node.field("object");
  const receiver = isQualifiedSuper ? qualifiedSuper(lowering, meaning) : read(lowering, meaning);
  return {
    methods: overloadsIn(lowering, receiver.type, name),
    qualifier: receiver.type,
    receiver,
    isVirtual: !afterSuper,
  };
}

function unqualifiedCallee(lowering: Lowering, name: string): Callee {
  const { methods, owner } = findMethods(lowering, name);
  const receiver = owner && methods.some((method) => !method.isStatic) ? lowering.instanceOf(owner) : undefined;
  return { methods, qualifier: owner?.type ?? UNKNOWN, receiver, isVirtual: true };
}

function lowerArguments(lowering: Lowering, list: SyntaxNode | undefined): Argument[] {
  return (list?.named ?? []).map((node) => {
    const waiting = functionArgumentOf(node);
    return waiting ? { ...waiting, node } : lowerValue(lowering, node);
  });
}

function emitHole(lowering: Lowering, callee: Callee, written: readonly Argument[], position: number): Operand {
  const values = written.map((argument) =>
    argument.kind === "function" ? lowerValue(lowering, argument.node) : argument,
  );
  const { receiver, qualifier: receiverType } = callee;
  const { catches } = lowering;
  const scope = lowering.visibleLocals();
  return lowering.define(
    UNKNOWN,
    (target) => ({ op: "hole", target, receiverType, receiver, arguments: values, scope, catches }),
    position,
  );
}
