import type { MemberReference, RegisterCode } from "./register-code.js";

// What the reader of a binary format gives. Class names are binary names with dots, as in `java.util.Map$Entry`.
// Descriptors and signatures are the JVM's, with slashes (JVMS 4.3 and 4.7.9.1). Any property may be decoded on first
// use, and may then throw a `UserError`.

/** The access flags that class files and DEX share (JVMS 4.1, 4.5 and 4.6). */
export const ACC = {
  public: 0x1,
  private: 0x2,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  synchronized: 0x20,
  bridge: 0x40,
  varargs: 0x80,
  native: 0x100,
  interface: 0x200,
  abstract: 0x400,
  synthetic: 0x1000,
  enum: 0x4000,
} as const;

/** Classes that are searched together: one DEX file, or any number of class files. */
export interface ClassSet {
  readonly classes: readonly CompiledClass[];
  /** Every class that is named as the owner of a method or field that the code refers to. More do no harm. */
  referencedOwners(): Iterable<string>;
  /** The classes whose code may use such a member, in any order. More cost only time. It skips damaged code. */
  classesUsing(query: MemberQuery): Iterable<CompiledClass>;
}

/** Which references are wanted. One object is used for a whole search, so a reader may cache by it. */
export interface MemberQuery {
  readonly kind: "method" | "field";
  /** As references name them, before any inheritance is resolved. */
  readonly owners: ReadonlySet<string>;
  accepts(owner: string, name: string): boolean;
  /** A closer look at those that are accepted. Overloads share a name, and a shrinker gives one to hundreds. */
  readonly fits?: ((reference: MemberReference) => boolean) | undefined;
}

export interface CompiledClass {
  readonly name: string;
  /** The archive entry or the file that holds it, as in `lib/a.jar!/com/acme/Vault.class` or `classes2.dex`. */
  readonly entry: string;
  readonly access: number;
  /** The superclass first, if there is one. This and the above are read for every class, and must not throw. */
  readonly supertypes: readonly string[];
  readonly signature: string | undefined;
  /** Without folders, as in `Vault.kt`. */
  readonly sourceFile: string | undefined;
  /** Absent for a top-level class. */
  readonly nesting: Nesting | undefined;
  /** The same objects each time. */
  readonly fields: readonly CompiledField[];
  readonly methods: readonly CompiledMethod[];
  /** False if none of its methods uses such a member. For a reader that can tell without listing them. */
  mayUse?(query: MemberQuery): boolean;
}

export interface Nesting {
  readonly kind: "member" | "local" | "anonymous";
  /** The class directly around it, where that is recorded. */
  readonly outer: string | undefined;
  /** The modifiers that the source gave it. Only these tell whether it is static. */
  readonly access: number;
}

interface CompiledMember {
  readonly name: string;
  readonly descriptor: string;
  readonly signature: string | undefined;
  readonly access: number;
}

export interface CompiledField extends CompiledMember {
  /** The value that it has before any code runs, unless that is just the default. A `boolean` is 0 or 1. */
  readonly value: string | number | undefined;
}

export interface CompiledMethod extends CompiledMember {
  /** The declared exceptions. */
  readonly throws: readonly string[];
  /** Whether its code may use such a member, directly or by a method handle. It builds no instructions. */
  uses(query: MemberQuery): boolean;
  /** Decodes anew on each call. Absent for an abstract or native method. */
  decode(): RegisterCode | undefined;
}
