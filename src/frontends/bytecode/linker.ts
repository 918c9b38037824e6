import {
  type ClassDeclaration,
  CONSTRUCTOR,
  type FieldDeclaration,
  type MethodDeclaration,
} from "../../platform/declarations.js";
import {
  arrayOf,
  classType,
  erasure,
  type JavaType,
  OBJECT,
  type TypeVariable,
  typeOfClass,
  UNKNOWN,
} from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import type { TypeSystem } from "../../platform/type-system.js";
import { BinaryClass } from "./binary-class.js";
import { BinaryField, BinaryMethod } from "./binary-members.js";
import type { ClassSet, CompiledClass } from "./compiled.js";
import { descriptorOf, splitDescriptor } from "./descriptors.js";
import { ReferenceMap } from "./reference-map.js";
import type { MemberReference } from "./register-code.js";
import { genericSignatureOf } from "./signature.js";

export interface MethodType {
  readonly parameters: readonly JavaType[];
  readonly returns: JavaType;
}

/** A bridge may lead to another, but only damaged code has a long chain of them. */
const MAX_FORWARDS = 8;

/** The second classes of their names see each other before the first, as do the third, and so on. */
export function linkClasses(
  types: TypeSystem,
  sets: readonly ClassSet[],
  skipped: Map<string, unknown>,
): BinaryClass[] {
  const first = new Linker(types, skipped);
  const later: Linker[] = [];
  const copies = new Map<string, number>();
  return sets.flatMap(({ classes }) =>
    classes.map((compiled) => {
      if (!first.classNamed(compiled.name)) return first.add(compiled);
      const copy = copies.get(compiled.name) ?? 0;
      copies.set(compiled.name, copy + 1);
      later[copy] ??= new Linker(types, skipped, first);
      return later[copy].add(compiled);
    }),
  );
}

/** Turns names and descriptors into types and declarations. As for source, the platform's classes come first. */
export class Linker {
  readonly #classes = new Map<string, BinaryClass>();
  readonly #types = new Map<string, JavaType>();
  readonly #namedTypes = new Map<string, JavaType>();
  readonly #methodTypes = new Map<string, MethodType>();
  readonly #methods = new ReferenceMap((member) => this.#findThroughBridges(member));
  readonly #fields = new ReferenceMap((member) => this.#findField(member));

  constructor(
    readonly types: TypeSystem,
    readonly skipped: Map<string, unknown>,
    /** Where the classes are that this one has no copy of. */
    private readonly parent?: Linker,
  ) {}

  add(compiled: CompiledClass): BinaryClass {
    const declaration = new BinaryClass(compiled, this);
    this.#classes.set(compiled.name, declaration);
    return declaration;
  }

  /** One of the binary's own. */
  classNamed(name: string): BinaryClass | undefined {
    return this.#classes.get(name) ?? this.parent?.classNamed(name);
  }

  findClass(name: string): ClassDeclaration | undefined {
    return this.types.platform.findClass(name) ?? this.classNamed(name);
  }

  typeOf(descriptor: string): JavaType {
    return memoized(this.#types, descriptor, () =>
      this.link(genericSignatureOf({ signature: descriptor })?.types[0] ?? UNKNOWN, []),
    );
  }

  /** Of a reference's owner. */
  typeNamed(name: string): JavaType {
    return memoized(this.#namedTypes, name, () => this.typeOf(descriptorOf(name)));
  }

  methodTypeOf(descriptor: string): MethodType {
    return memoized(this.#methodTypes, descriptor, () => {
      const { parameters, returns } = splitDescriptor(descriptor);
      return { parameters: parameters.map((one) => this.typeOf(one)), returns: this.typeOf(returns) };
    });
  }

  /** Gives a parsed type its declarations. A variable that is not in scope is bounded by `erased`. */
  link(type: JavaType, scope: readonly TypeVariable[], erased: JavaType = OBJECT): JavaType {
    if (type.kind === "array")
      return arrayOf(this.link(type.element, scope, erased.kind === "array" ? erased.element : OBJECT));
    if (type.kind === "variable") return scope.find(({ name }) => name === type.name) ?? { ...type, bound: erased };
    if (type.kind !== "class") return type;
    const declaration = this.findClass(type.name);
    if (!declaration) return { kind: "unknown", name: type.name };
    return typeOfClass(
      declaration,
      type.arguments.map((argument) => this.link(argument, scope)),
    );
  }

  /** A bound is erased, which cuts `E extends Enum<E>` so that types are finite trees. */
  linkVariables(variables: readonly TypeVariable[], outer: readonly TypeVariable[]): TypeVariable[] {
    const linked: TypeVariable[] = [];
    for (const { name, bound } of variables.slice(0, MAX_TYPE_PARAMETERS)) {
      const erased = bound.kind === "class" ? classType(bound.name) : bound;
      linked.push({ kind: "variable", name, bound: this.link(erased, [...linked, ...outer]) });
    }
    return linked;
  }

  /** The declaration that a call names, through inheritance (JVMS 5.4.3.3) and bridges. */
  resolveMethod(member: MemberReference): MethodDeclaration | undefined {
    return this.#methods.get(member);
  }

  resolveField(member: MemberReference): FieldDeclaration | undefined {
    return this.#fields.get(member);
  }

  #findThroughBridges(member: MemberReference): MethodDeclaration | undefined {
    let method = this.#findMethod(member);
    for (let count = 0; method instanceof BinaryMethod && method.forwardsTo && count < MAX_FORWARDS; count++)
      method = this.#findMethod(method.forwardsTo);
    return method;
  }

  #findField({ owner, name, descriptor }: MemberReference): FieldDeclaration | undefined {
    for (const ancestor of this.#lookupOrder(owner)) {
      const field =
        ancestor instanceof BinaryClass
          ? ancestor.member(name, descriptor)
          : ancestor.fields.find((candidate) => candidate.name === name);
      if (field && !(field instanceof BinaryMethod)) return field;
    }
    return undefined;
  }

  #findMethod({ owner, name, descriptor }: MemberReference): MethodDeclaration | undefined {
    let wanted: string | undefined;
    const hasParameters = ({ parameters }: MethodDeclaration): boolean => {
      wanted ??= splitDescriptor(descriptor).parameters.map(erasedName).join();
      return parameters.map(({ type }) => erasure(type)).join() === wanted;
    };
    for (const ancestor of this.#lookupOrder(owner)) {
      if (name === CONSTRUCTOR && ancestor.name !== owner) continue;
      // The platform's data has no bridges, so there the result's type is left out of the comparison.
      const method =
        ancestor instanceof BinaryClass
          ? ancestor.member(name, descriptor)
          : ancestor.methods.find((candidate) => candidate.name === name && hasParameters(candidate));
      if (method && !(method instanceof BinaryField)) return method;
    }
    return undefined;
  }

  /** A binary's own copy of a platform class comes last, for the members that the platform does not offer. */
  #lookupOrder(owner: string): readonly ClassDeclaration[] {
    const declaration = this.findClass(owner[0] === "[" ? OBJECT.name : owner);
    const ancestors = declaration ? this.types.ancestorsOf(declaration) : [];
    const copy = this.classNamed(owner);
    return copy && copy !== declaration ? [...ancestors, copy] : ancestors;
  }
}

/** Real code has a few. */
const MAX_TYPE_PARAMETERS = 256;

const erasedName = (descriptor: string): string =>
  erasure(genericSignatureOf({ signature: descriptor })?.types[0] ?? UNKNOWN);
