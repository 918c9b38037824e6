import { type ClassDeclaration, CONSTRUCTOR } from "../../platform/declarations.js";
import { OBJECT } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import { BinaryClass } from "./binary-class.js";
import { BinaryField, type BinaryMethod } from "./binary-members.js";
import { ACC } from "./compiled.js";
import { jumpsOf } from "./flow/blocks.js";
import { Effort } from "./flow/effort.js";
import { MethodFlow, madeBy } from "./flow/method-flow.js";
import type { MemberReference } from "./register-code.js";

/** A class that source writes inside an expression: an anonymous one, or a lambda that D8 has made into a class. */
export interface ClosureClass {
  readonly declaration: BinaryClass;
  readonly initializer: BinaryMethod;
  /** For a lambda, its one method. */
  readonly lambda: BinaryMethod | undefined;
  readonly selector: Selector | undefined;
  /** The fields that the constructor gives a number of its own. */
  readonly constants: ReadonlyMap<BinaryField, number>;
  /** For each step of the constructor that only keeps an argument, the field and the argument's slot. */
  readonly captures: ReadonlyMap<number, { readonly field: BinaryField; readonly slot: number }>;
  /** The index of the step that calls the superclass's constructor. */
  readonly superCall: number;
}

/** R8 merges lambdas into one class, whose method starts with a switch on a field that tells them apart. */
export interface Selector {
  readonly field: BinaryField;
  /** Of the switch. */
  readonly index: number;
}

const known = new WeakMap<BinaryClass, readonly ClosureClass[]>();

/** Only merged lambdas have several constructors. `descriptor` picks one. */
export function closureClassOf(
  declaration: ClassDeclaration | undefined,
  descriptor?: string,
): ClosureClass | undefined {
  if (!(declaration instanceof BinaryClass)) return undefined;
  const closures = memoized(known, declaration, () => declaration.tolerantly(() => recognize(declaration)) ?? []);
  return closures.find(({ initializer }) => initializer.descriptor === descriptor) ?? closures[0];
}

function recognize(declaration: BinaryClass): ClosureClass[] {
  const { access, supertypes } = declaration.compiled;
  const mayBeLambda = (access & ACC.synthetic) !== 0 && supertypes[0] === OBJECT.name && supertypes.length > 1;
  const isAnonymous = declaration.nesting?.kind === "anonymous";
  if (!mayBeLambda && !isAnonymous) return [];
  const initializers = declaration.allMethods.filter(({ name }) => name === CONSTRUCTOR);
  const closures = initializers.flatMap((initializer) => readConstructor(initializer) ?? []);
  if (closures.length < initializers.length) return [];

  // The other methods of a lambda's class only stand in for the default methods of its interface.
  const methods = declaration.methods.filter(({ isStatic, name }) => !isStatic && name !== CONSTRUCTOR);
  const [lambda, ...others] = methods.length > 1 ? methods.filter((method) => !method.is("synthetic")) : methods;
  const fieldCount = declaration.fields.filter(({ isStatic }) => !isStatic).length;
  const keepsAll = ({ captures, constants }: ClosureClass): boolean => captures.size + constants.size === fieldCount;
  if (!mayBeLambda || !lambda || others.length > 0 || !closures.every(keepsAll)) {
    return isAnonymous && closures.length === 1 ? closures : [];
  }
  const selector = selectorOf(lambda);
  return closures.map((closure) => ({ ...closure, lambda, selector }));
}

function readConstructor(initializer: BinaryMethod): ClosureClass | undefined {
  const declaration = initializer.owner;
  const code = initializer.peek();
  if (!code) return undefined;
  const flow = new MethodFlow(code, new Effort());
  const superCall = superCallIn(flow);
  if (superCall === undefined || (superCall > 0 && !flow.runTogether(0, superCall))) return undefined;
  const captures = new Map<number, { field: BinaryField; slot: number }>();
  const constants = new Map<BinaryField, number>();
  for (const [index, step] of flow.steps.entries()) {
    const [object, value] = step.op === "putField" ? flow.sourcesOf(index) : [];
    const field = step.op === "putField" ? compilersField(declaration, step.member) : undefined;
    if (!field || !value || object !== flow.parameters[0]) continue;
    const [slot, constant] = [flow.parameters.indexOf(value) - 1, madeBy(value, "const")?.value];
    if (slot >= 0) captures.set(index, { field, slot });
    else if (typeof constant === "number" && field.descriptor === "I") constants.set(field, constant);
  }
  return { declaration, initializer, lambda: undefined, selector: undefined, captures, constants, superCall };
}

function selectorOf(lambda: BinaryMethod): Selector | undefined {
  const code = lambda.peek();
  const index = code?.steps.findIndex((step) => jumpsOf(step).length > 0) ?? -1;
  if (code?.steps[index]?.op !== "switch") return undefined;
  const [key] = new MethodFlow(code, new Effort()).sourcesOf(index);
  const member = madeBy(key, "getField")?.member;
  const field = member && compilersField(lambda.owner, member);
  return field && { field, index };
}

function compilersField(declaration: BinaryClass, { name, descriptor }: MemberReference): BinaryField | undefined {
  const field = declaration.member(name, descriptor);
  return field instanceof BinaryField && field.isFinal && field.is("synthetic") ? field : undefined;
}

/** The index of a constructor's `super(…)` or `this(…)`. */
export function superCallIn(flow: MethodFlow): number | undefined {
  const [self] = flow.parameters;
  return self?.uses.find((use) => flow.calleeAt(use)?.name === CONSTRUCTOR && flow.source(use) === self);
}
