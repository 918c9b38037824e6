import { CONSTRUCTOR, type FieldDeclaration, type MethodDeclaration } from "../../platform/declarations.js";
import { memoized } from "../../platform/memoize.js";
import { BinaryClass } from "./binary-class.js";
import type { BinaryMethod } from "./binary-members.js";
import { closureClassOf } from "./closure-classes.js";
import type { ClassSet, CompiledClass, MemberQuery } from "./compiled.js";
import { groupedBy } from "./grouping.js";
import type { Linker } from "./linker.js";
import type { MemberReference } from "./register-code.js";
import { SourceGroups } from "./source-groups.js";

/** Far more ancestors than any real class has. */
const MAX_INHERITANCE = 500;
const NONE: readonly string[] = [];

/** Finds the code that uses a member, from the readers' tables and without lowering any. */
export class MemberSearch {
  readonly groups: SourceGroups;
  readonly #ranks = new Map<CompiledClass, number>();
  readonly #hosts = new Map<BinaryMethod | BinaryClass, readonly BinaryMethod[]>();
  readonly #owners: Record<"own" | "heirs" | "family", Map<BinaryClass, ReadonlySet<string>>> = {
    own: new Map(),
    heirs: new Map(),
    family: new Map(),
  };
  #subtypes: Map<string, BinaryClass[]> | undefined;

  constructor(
    private readonly sets: readonly ClassSet[],
    private readonly classes: readonly BinaryClass[],
  ) {
    this.groups = new SourceGroups(classes);
    for (const [rank, { compiled }] of classes.entries()) this.#ranks.set(compiled, rank);
  }

  /** Each class that references name, with those of itself and its ancestors that are wanted, if there are any. */
  ownersDescendedFrom(isWanted: (name: string) => boolean): Map<string, readonly string[]> {
    const linker = this.classes[0]?.linker;
    const known = new Map<string, readonly string[]>();
    // From names alone, since this is asked of every class.
    const wantedFor = (name: string, depth: number): readonly string[] => {
      let wanted = known.get(name);
      if (wanted) return wanted;
      wanted = isWanted(name) ? [name] : NONE;
      known.set(name, wanted); // Damaged classes may extend each other.
      const own = linker?.classNamed(name);
      const parents = own?.compiled.supertypes ?? linker?.findClass(name)?.supertypes.map((type) => type.name) ?? NONE;
      for (const parent of depth < MAX_INHERITANCE ? parents : NONE) {
        const inherited = wantedFor(parent, depth + 1);
        if (inherited.length > 0) wanted = [...new Set([...wanted, ...inherited])].slice(0, MAX_INHERITANCE);
      }
      if (wanted !== NONE) known.set(name, wanted);
      return wanted;
    };
    const owners = new Map<string, readonly string[]>();
    for (const set of this.sets) {
      for (const owner of set.referencedOwners()) {
        const wanted = wantedFor(owner, 0);
        if (wanted.length > 0) owners.set(owner, wanted);
      }
    }
    return owners;
  }

  /** In the order of the program's classes. */
  classesUsing(query: MemberQuery): BinaryClass[] {
    const ranks = new Set<number>();
    for (const set of this.sets) for (const one of set.classesUsing(query)) ranks.add(this.#ranks.get(one) ?? -1);
    ranks.delete(-1);
    return Array.from(Int32Array.from(ranks).sort(), (rank) => this.classes[rank] as BinaryClass);
  }

  /** The references that may mean the member, or, for a virtual method, one that it overrides. */
  queryFor(member: MethodDeclaration | FieldDeclaration, owner: BinaryClass): MemberQuery {
    const kind = "parameters" in member ? "method" : "field";
    const isInherited = member.name !== CONSTRUCTOR && member.access !== "private";
    const reach = !isInherited ? "own" : kind === "method" && !member.isStatic ? "family" : "heirs";
    const owners = memoized(this.#owners[reach], owner, () => {
      const heirs = new Set([owner]);
      if (isInherited) for (const parent of heirs) for (const child of this.subtypesOf(parent)) heirs.add(child);
      const ancestors = reach === "family" ? owner.linker.types.ancestorsOf(owner) : [];
      const classes = [...heirs, ...ancestors.filter((ancestor) => ancestor instanceof BinaryClass)];
      return new Set(classes.map(({ name }) => name));
    });
    return { kind, owners, accepts: (_, name) => name === member.name };
  }

  subtypesOf(parent: BinaryClass): BinaryClass[] {
    this.#subtypes ??= groupedBy(this.classes, ({ compiled }) => compiled.supertypes);
    return this.#subtypes.get(parent.name)?.filter((child) => canSee(child, parent)) ?? [];
  }

  /** The classes that come from the same source file, the outermost first. */
  fileOf(declaration: BinaryClass): BinaryClass[] {
    return this.groups.of(declaration).classes.filter((other) => canSee(declaration, other));
  }

  /** The methods in whose code this one is lowered: those that use a lambda or an accessor, or make an anonymous class. */
  hostsOf(method: BinaryMethod): readonly BinaryMethod[] {
    const { owner } = method;
    const usersOf = (kind: MemberQuery["kind"], accepts: (name: string) => boolean): BinaryMethod[] => {
      const query: MemberQuery = {
        kind,
        owners: new Set([owner.name]),
        accepts: (_, name) => accepts(name),
        fits: method.isInlined ? ({ descriptor }) => descriptor === method.descriptor : undefined,
      };
      const classes = method.isInlined && method.access === "private" ? [owner] : this.classesUsing(query);
      return classes
        .flatMap((user) => (canSee(user, owner) ? methodsUsing(user, query) : []))
        .filter((user) => user.isWritten);
    };
    if (method.isInlined) return memoized(this.#hosts, method, () => usersOf("method", (name) => name === method.name));
    const closure = method.isStatic && !method.isDeclared ? undefined : closureClassOf(owner);
    if (!closure || (closure.lambda && method.isStatic)) return [];
    return memoized(this.#hosts, owner, () =>
      [
        ...usersOf("method", (name) => name === CONSTRUCTOR),
        ...(closure.lambda ? usersOf("field", () => true) : []),
      ].filter((user) => user.owner !== owner || (closure.selector && user !== closure.lambda)),
    );
  }
}

export function methodsUsing(declaration: BinaryClass, query: MemberQuery): BinaryMethod[] {
  if (!declaration.tolerantly(() => declaration.compiled.mayUse?.(query) ?? true)) return [];
  return declaration.allMethods.filter((method) => method.tolerantly(() => method.compiled.uses(query)));
}

export type QueryOfClass = (user: BinaryClass) => MemberQuery;

/** Narrows a query to the calls of certain methods. What a name means depends on which copy of a class the user sees. */
export function resolvingTo(query: MemberQuery, isWanted: (method: MethodDeclaration) => boolean): QueryOfClass {
  const queries = new Map<Linker, MemberQuery>();
  return ({ linker }) =>
    memoized(queries, linker, () => {
      const fits = (reference: MemberReference): boolean => {
        const method = linker.resolveMethod(reference);
        return !method || isWanted(method);
      };
      return { ...query, fits };
    });
}

/** Whether the name of `other`, in the code of `user`, means that class and no other copy of it. */
export const canSee = (user: BinaryClass, other: BinaryClass): boolean => user.linker.classNamed(other.name) === other;
