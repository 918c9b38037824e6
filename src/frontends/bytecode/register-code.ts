/**
 * A method's code as both binary formats decode to it. A register holds one value of any type: a `long` or a `double`
 * is in the first of its two. A reader may add registers of its own, and may write several steps for one instruction.
 */
export interface RegisterCode {
  /** In the order of their offsets. A jump goes to the first step at or after the offset that it names. */
  readonly steps: readonly Step[];
  /** The registers of `this`, if there is one, and of each parameter. */
  readonly parameters: readonly number[];
  /** The registers from this one on are the JVM's operand stack. Absent where the format does not tell them apart. */
  readonly firstStackRegister?: number;
  /** Where several cover an offset, they are in the order in which they are tried. */
  readonly handlers: readonly Handler[];
  /** In the order of their offsets. Each holds until the next. */
  readonly lines: readonly { readonly offset: number; readonly line: number }[];
  /** Empty without debug information. Parameters are among them, from offset 0. */
  readonly locals: readonly Local[];
}

/** From `start` up to, but not including, `end`. */
interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Handler extends Range {
  readonly to: number;
  /** A class name. Absent if it catches everything. */
  readonly type: string | undefined;
}

export interface Local extends Range {
  readonly register: number;
  readonly name: string;
  /** Absent where the method's own descriptor gives it. */
  readonly descriptor: string | undefined;
  readonly signature: string | undefined;
}

export interface MemberReference {
  /** A class name, or the descriptor of an array. */
  readonly owner: string;
  readonly name: string;
  readonly descriptor: string;
}

/** `direct` is a constructor, a private method or `super.method()`. `virtual` includes an interface's methods. */
export type Dispatch = "static" | "virtual" | "direct";

export interface MethodHandle {
  readonly kind: "handle";
  /** A handle on a constructor is `direct`. */
  readonly dispatch: Dispatch | "field";
  readonly member: MemberReference;
}

/** A method type stands as its descriptor. Whatever else a bootstrap method can take is `undefined`. */
export type BootstrapArgument = string | number | MethodHandle | undefined;

/** In the order of their opcodes, in both formats. */
export const COMPARISONS = ["==", "!=", "<", ">=", ">", "<="] as const;

export type Comparison = (typeof COMPARISONS)[number];

export interface SwitchCase {
  readonly key: number | string;
  readonly to: number;
}

/** Each `type` is a descriptor. Each comment starts with the step's sources. */
export type Action =
  /** None. Without a type, a number is 32 raw bits and a bigint 64, and each use says what they mean: 0 may be null. */
  | { readonly op: "const"; readonly value: string | number | bigint | null; readonly type?: string }
  /** None. `new` leaves its object to a later `<init>`. `unknown` is a class literal, a method handle or the like. */
  | { readonly op: "new" | "unknown"; readonly type: string }
  /** None. `caught` takes the exception at the start of a handler that wants it. */
  | { readonly op: "caught" | "nop" }
  /** The value. */
  | { readonly op: "move" | "length" | "instanceOf" | "lock" | "unlock" | "throw" }
  /** The value. A checked cast has a target too, which may be its source. `from` is given for primitives. */
  | { readonly op: "cast"; readonly type: string; readonly from?: string }
  /** One or two operands of this type (I, J, F or D). The operator is Java's, or `compare` for a result of -1, 0 or 1. */
  | { readonly op: "compute"; readonly operator: string; readonly type: string }
  /** The lengths, or the elements. The type is the array's. */
  | { readonly op: "newArray" | "arrayOf"; readonly type: string }
  /** The array. The values are raw bits, as for `const`. */
  | { readonly op: "fill"; readonly values: readonly (number | bigint)[] }
  /** The array, the subscript and, for `store`, the value. */
  | { readonly op: "load" | "store" }
  /** The object, unless the field is static, and then, for `putField`, the value. */
  | { readonly op: "getField" | "putField"; readonly member: MemberReference }
  /** The receiver, unless it is static, and one register for each argument. It has a target if its result is taken. */
  | { readonly op: "invoke"; readonly dispatch: Dispatch; readonly member: MemberReference }
  /** One register for each argument. */
  | {
      readonly op: "invokeDynamic";
      readonly name: string;
      readonly descriptor: string;
      readonly bootstrap: MemberReference;
      readonly arguments: readonly BootstrapArgument[];
    }
  /** Two values, or one that is compared with zero or null. It jumps if the comparison holds. */
  | { readonly op: "if"; readonly comparison: Comparison; readonly to: number }
  | { readonly op: "goto"; readonly to: number }
  /** The selector. `to` is where it goes when no case matches. */
  | { readonly op: "switch"; readonly cases: readonly SwitchCase[]; readonly to: number }
  /** The value, if there is one. */
  | { readonly op: "return" };

export type Step = Action & {
  /** Of the instruction that it comes from, in the format's own units. */
  readonly offset: number;
  /** The register that it writes. */
  readonly target: number | undefined;
  /** The registers that it reads. */
  readonly sources: readonly number[];
};

export type StepOf<Op extends Action["op"]> = Step & { readonly op: Op };
