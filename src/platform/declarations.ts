import type { ClassType, JavaType, TypeVariable } from "./java-type.js";
import type { Memoizing } from "./memoize.js";

export type Constant = string | number | boolean;

export type Access = "public" | "protected" | "package" | "private";

/** A class of the platform or of the program. Implementations fill these properties in on first use. */
export interface ClassDeclaration extends Memoizing {
  /** The binary name, as in `java.security.KeyStore$Entry`. */
  readonly name: string;
  readonly origin: "platform" | "program";
  readonly isInterface: boolean;
  readonly typeParameters: readonly TypeVariable[];
  /** The superclass first, if there is one, then the interfaces. */
  readonly supertypes: readonly ClassType[];
  /** Declared here, not inherited. Constructors are named `<init>` and return `void`. */
  readonly methods: readonly MethodDeclaration[];
  readonly fields: readonly FieldDeclaration[];
  /** A member class declared here, not inherited. */
  memberClass(simpleName: string): ClassDeclaration | undefined;
}

interface Member {
  readonly owner: ClassDeclaration;
  readonly name: string;
  readonly access: Access;
  readonly isStatic: boolean;
  /** The JDK release that added it, where 8 stands for 8 or earlier. For Android's classes, the API level. */
  readonly since?: number;
  readonly isDeprecated?: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type: JavaType;
}

export interface MethodDeclaration extends Member {
  readonly typeParameters: readonly TypeVariable[];
  /** A variable-arity parameter has its array type. */
  readonly parameters: readonly Parameter[];
  readonly returns: JavaType;
  readonly isVarargs: boolean;
  readonly isAbstract: boolean;
  readonly isSynchronized?: boolean;
  /** Binary names of the declared exceptions. */
  readonly throws: readonly string[];
}

export interface FieldDeclaration extends Member {
  readonly type: JavaType;
  readonly isFinal: boolean;
  /** The value of a compile-time constant. A `char` is its code. */
  readonly constant?: Constant | undefined;
}

export const CONSTRUCTOR = "<init>";
