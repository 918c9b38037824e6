import { type ClassDeclaration, CONSTRUCTOR, type FieldDeclaration, type MethodDeclaration } from "./declarations.js";
import { type ClassType, erasure, type JavaType, OBJECT, typeOfClass } from "./java-type.js";
import { derived, memoized, stored } from "./memoize.js";
import type { Platform } from "./platform.js";

export type TypeBindings = ReadonlyMap<string, JavaType>;

/** Inheritance, over the platform's classes and the program's alike. Cycles and missing classes are tolerated. */
export class TypeSystem {
  constructor(readonly platform: Platform) {}

  /** The class whose members a value of this type has. */
  declarationOf(type: JavaType): ClassDeclaration | undefined {
    if (type.kind === "class") return type.declaration ?? this.platform.findClass(type.name);
    if (type.kind === "variable") return this.declarationOf(type.bound);
    return type.kind === "array" ? this.declarationOf(OBJECT) : undefined;
  }

  /** The class itself, its superclasses, its interfaces, and `Object` last: the order of member lookup. */
  ancestorsOf(declaration: ClassDeclaration): readonly ClassDeclaration[] {
    return derived(declaration, this.#listAncestors);
  }

  readonly #listAncestors = (declaration: ClassDeclaration): ClassDeclaration[] => {
    const found = new Set([declaration]);
    for (const ancestor of found) {
      for (const supertype of ancestor.supertypes) found.add(this.declarationOf(supertype) ?? declaration);
    }
    // Even a class whose superclass is missing is an object.
    found.add(this.declarationOf(OBJECT) ?? declaration);
    const rank = (ancestor: ClassDeclaration): number =>
      ancestor.name === OBJECT.name ? 2 : Number(ancestor.isInterface && ancestor !== declaration);
    return [...found].sort((first, second) => rank(first) - rank(second));
  };

  isSubclass(declaration: ClassDeclaration, ancestor: ClassDeclaration): boolean {
    return this.ancestorsOf(declaration).includes(ancestor);
  }

  hasMissingAncestor(declaration: ClassDeclaration): boolean {
    return derived(declaration, this.#lacksAncestor);
  }

  readonly #lacksAncestor = (declaration: ClassDeclaration): boolean =>
    this.ancestorsOf(declaration).some(({ supertypes }) => supertypes.some((type) => !this.declarationOf(type)));

  findField(declaration: ClassDeclaration, name: string): FieldDeclaration | undefined {
    return derived(declaration, this.#listFields).get(name);
  }

  readonly #listFields = (declaration: ClassDeclaration): Map<string, FieldDeclaration> => {
    const byName = new Map<string, FieldDeclaration>();
    for (const { fields } of this.ancestorsOf(declaration)) {
      for (const field of fields) if (!byName.has(field.name)) byName.set(field.name, field);
    }
    return byName;
  };

  findMemberClass(declaration: ClassDeclaration, name: string): ClassDeclaration | undefined {
    for (const ancestor of this.ancestorsOf(declaration)) {
      const member = ancestor.memberClass(name);
      if (member) return member;
    }
    return undefined;
  }

  /** Declared and inherited methods by name, without those that are overridden. */
  methodsOf(declaration: ClassDeclaration): ReadonlyMap<string, readonly MethodDeclaration[]> {
    return derived(declaration, this.#listMethods);
  }

  /** Those of one name, for a class of which no other may ever be asked. */
  methodsNamed(declaration: ClassDeclaration, name: string): readonly MethodDeclaration[] {
    const known = derived(declaration, this.#startTable);
    return known.get(name) ?? stored(known, name, this.#listMethods(declaration, name).get(name) ?? []);
  }

  readonly #startTable = (): Map<string, readonly MethodDeclaration[]> => new Map();

  readonly #listMethods = (declaration: ClassDeclaration, name?: string): Map<string, MethodDeclaration[]> => {
    const byName = new Map<string, MethodDeclaration[]>();
    for (const ancestor of this.ancestorsOf(declaration)) {
      for (const method of ancestor.methods) {
        if ((name !== undefined && method.name !== name) || (ancestor !== declaration && !isInherited(method)))
          continue;
        const overloads = memoized(byName, method.name, () => []);
        if (!overloads.some((other) => this.overrides(other, method))) overloads.push(method);
      }
    }
    return byName;
  };

  /** Whether `method` takes the place of `inherited` in a class that has both. */
  overrides(method: MethodDeclaration, inherited: MethodDeclaration): boolean {
    if (method.owner === inherited.owner || method.name !== inherited.name) return false;
    if (method.parameters.length !== inherited.parameters.length) return false;
    return inherited.parameters.every(({ type }, index) => {
      const own = erasure(method.parameters[index]?.type ?? type);
      return (
        own === erasure(type) || own === erasure(this.typeOfMember(type, inherited.owner, typeOfClass(method.owner)))
      );
    });
  }

  /** The one abstract method of a functional interface. */
  functionalMethodOf(type: JavaType): MethodDeclaration | undefined {
    const declaration = this.declarationOf(type);
    if (!declaration?.isInterface) return undefined;
    const abstract = [...this.methodsOf(declaration).values()]
      .flat()
      .filter((method) => method.isAbstract && method.name !== "equals");
    return abstract.length === 1 ? abstract[0] : undefined;
  }

  /** The type as its ancestor sees it: `ArrayList<Key>` as `Iterable` is `Iterable<Key>`. */
  asAncestor(type: JavaType, ancestor: ClassDeclaration): ClassType | undefined {
    const visited = new Set<ClassDeclaration>();
    for (let current: JavaType | undefined = type.kind === "variable" ? type.bound : type; current; ) {
      const declaration = this.declarationOf(current);
      if (current.kind !== "class" || !declaration || visited.has(declaration)) return undefined;
      if (declaration === ancestor) return current;
      visited.add(declaration);
      const next = declaration.supertypes.find((supertype) => {
        const parent = this.declarationOf(supertype);
        return parent && this.isSubclass(parent, ancestor);
      });
      current = next && substitute(next, bindingsOf(declaration, current));
    }
    return undefined;
  }

  /** A type that a member of `owner` declares, with the type arguments of `receiver` put in. */
  typeOfMember(type: JavaType, owner: ClassDeclaration, receiver: JavaType): JavaType {
    if (owner.typeParameters.length === 0) return type;
    const seen = this.asAncestor(receiver, owner);
    return seen ? substitute(type, bindingsOf(owner, seen)) : type;
  }
}

function isInherited(method: MethodDeclaration): boolean {
  return method.name !== CONSTRUCTOR && method.access !== "private" && !(method.isStatic && method.owner.isInterface);
}

function bindingsOf(declaration: ClassDeclaration, type: ClassType): TypeBindings {
  return new Map(
    declaration.typeParameters.map((variable, index) => [variable.name, type.arguments[index] ?? variable]),
  );
}

export function substitute(type: JavaType, bindings: TypeBindings): JavaType {
  if (type.kind === "variable") return bindings.get(type.name) ?? type;
  if (type.kind === "array") return { kind: "array", element: substitute(type.element, bindings) };
  if (type.kind !== "class" || type.arguments.length === 0) return type;
  return { ...type, arguments: type.arguments.map((argument) => substitute(argument, bindings)) };
}
