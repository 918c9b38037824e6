import type { ClassDeclaration, Constant, FieldDeclaration, MethodDeclaration } from "../platform/declarations.js";
import type { JavaType } from "../platform/java-type.js";
import type { Memoizing } from "../platform/memoize.js";

export interface Variable {
  readonly kind: "variable";
  readonly id: number;
  readonly type: JavaType;
  /** Absent for a temporary, and where the input keeps no names. */
  readonly name: string | undefined;
}

export interface Literal {
  readonly kind: "literal";
  readonly type: JavaType;
  readonly value: Constant | null;
  /** The constant field that was named in its place. */
  readonly field?: FieldDeclaration;
}

export type Operand = Variable | Literal;

/** A constructor call with a target and no receiver is `new`. One with a receiver is `this(…)` or `super(…)`. */
interface CallOperation {
  readonly op: "call";
  readonly target?: Variable | undefined;
  readonly name: string;
  /** Absent when the method's class is missing. */
  readonly method: MethodDeclaration | undefined;
  readonly receiver: Operand | undefined;
  readonly arguments: readonly Operand[];
  readonly isVirtual: boolean;
}

/** The call being completed. It reads and writes nothing. */
interface HoleOperation {
  readonly op: "hole";
  readonly target: Variable;
  readonly receiverType: JavaType;
  /** Absent after a class's name. */
  readonly receiver: Operand | undefined;
  readonly arguments: readonly Operand[];
  /** The locals and parameters that are visible here. */
  readonly scope: readonly Variable[];
  /** The exceptions that the enclosing `try` statements catch. */
  readonly catches: readonly string[];
}

/** A field without an object is static. */
interface FieldAccess {
  readonly object: Operand | undefined;
  readonly field: FieldDeclaration;
}

export type Operation =
  | CallOperation
  | HoleOperation
  /** `entry` defines `this`, the parameters and the captures. `join` is the head of a loop. */
  | { readonly op: "entry" | "join" }
  | { readonly op: "copy" | "cast"; readonly target: Variable; readonly source: Operand }
  | {
      readonly op: "compute";
      readonly target: Variable;
      readonly operator: string;
      readonly operands: readonly Operand[];
    }
  | { readonly op: "unknown"; readonly target: Variable }
  | { readonly op: "newArray"; readonly target: Variable; readonly lengths: readonly Operand[] }
  | { readonly op: "arrayOf"; readonly target: Variable; readonly elements: readonly Operand[] }
  /** Without a subscript, the next element of an array or of an `Iterable`. */
  | { readonly op: "load"; readonly target: Variable; readonly array: Operand; readonly subscript: Operand | undefined }
  | { readonly op: "store"; readonly array: Operand; readonly subscript: Operand; readonly value: Operand }
  | ({ readonly op: "getField"; readonly target: Variable } & FieldAccess)
  | ({ readonly op: "putField"; readonly value: Operand } & FieldAccess)
  /** A lambda, which is the target, or the members of a local class. */
  | { readonly op: "closure"; readonly target?: Variable | undefined; readonly bodies: readonly Body[] }
  /** One side of a branch: control passes only if the condition has this outcome. */
  | { readonly op: "assume"; readonly condition: Operand; readonly outcome: boolean }
  /** Its predecessors are the exception edges. Each leaves from just before an instruction that may throw. */
  | { readonly op: "catch"; readonly target: Variable; readonly types: readonly string[] }
  | { readonly op: "lock" | "unlock" | "throw"; readonly value: Operand }
  | { readonly op: "return"; readonly value: Operand | undefined };

export interface Placement {
  readonly index: number;
  /** What the body's `locate` turns into a place in its file. */
  readonly position: number;
  readonly predecessors: Instruction[];
}

export type Instruction = Operation & Placement;
export type InstructionOf<Op extends Operation["op"]> = Instruction & { readonly op: Op };
export type Call = CallOperation & Placement;
export type Hole = HoleOperation & Placement;

export interface Location {
  readonly path: string;
  /** In UTF-16 code units from the start of the file. */
  readonly offset: number;
  /** Counted from 1. */
  readonly line: number;
}

/** The first three run in this order while an object, or a class, is set up. */
export type BodyRole = "field" | "block" | "constructor" | "method" | "lambda";

export interface Body extends Memoizing {
  readonly owner: ClassDeclaration;
  readonly role: BodyRole;
  /** The name of the method or field. A lambda has that of the member around it. */
  readonly name: string;
  readonly method: MethodDeclaration | undefined;
  readonly returns: JavaType;
  readonly self: Variable | undefined;
  readonly parameters: readonly Variable[];
  /** Each variable of this body that stands for one of the enclosing body. */
  readonly captures: ReadonlyMap<Variable, Variable>;
  readonly enclosing: Body | undefined;
  /** The first is the entry. */
  readonly instructions: readonly Instruction[];
  locate(position: number): Location;
}

export const literal = (value: Constant | null, type: JavaType): Literal => ({ kind: "literal", type, value });
