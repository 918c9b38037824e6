import type { ClassDeclaration } from "../platform/declarations.js";
import { type JavaType, UNKNOWN } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import type { Body, Instruction, Operand, Operation, Placement, Variable } from "./instructions.js";

/** The JVM allows a method 65,535 bytes of code, so no method that compiles comes near this. */
const MAX_INSTRUCTIONS = 200_000;

/** The instructions that control may have just left. It is empty in unreachable code. */
export type Frontier = readonly Instruction[];

type OwnerOfCode = ClassDeclaration & { readonly type: JavaType };

/** What is known of a body before its first instruction. */
export interface BodyHeader<Owner extends OwnerOfCode> extends Pick<Body, "role" | "name" | "method" | "returns"> {
  readonly owner: Owner;
  readonly hasSelf: boolean;
  readonly parameters: readonly Pick<Variable, "name" | "type">[];
  readonly position: number;
}

/** Appends instructions to one body, and links each to the frontier. */
export class InstructionBuilder<Owner extends OwnerOfCode> {
  readonly body: Body;
  readonly owner: Owner;
  readonly instructions: Instruction[] = [];
  frontier: Frontier = [];
  position = 0;
  /** Collects the starts of exception edges while a `try` is open. */
  throwPoints: Set<Instruction> | undefined;
  readonly #captures = new Map<Variable, Variable>();
  readonly #capturesByOuter = new Map<Variable, Variable>();
  #variableCount = 0;

  constructor(header: BodyHeader<Owner>, locate: Body["locate"], enclosing: Body | undefined) {
    const { owner, role, name, method, returns } = header;
    this.owner = owner;
    this.position = header.position;
    this.body = {
      owner,
      role,
      name,
      method,
      returns,
      self: header.hasSelf ? this.variable(owner.type, "this") : undefined,
      parameters: header.parameters.map((parameter) => this.variable(parameter.type, parameter.name)),
      captures: this.#captures,
      enclosing,
      instructions: this.instructions,
      locate,
      memo: new Map(),
    };
    this.emit({ op: "entry" });
  }

  variable(type: JavaType, name?: string): Variable {
    return { kind: "variable", id: this.#variableCount++, type, name };
  }

  emit(operation: Operation, position: number = this.position): Instruction {
    const index = this.instructions.length;
    if (index >= MAX_INSTRUCTIONS) throw new RangeError(`a method has over ${MAX_INSTRUCTIONS} instructions`);
    const { op } = operation;
    if (this.throwPoints && (op === "call" || op === "hole" || op === "throw")) this.mayThrow();
    // Three stores are several times quicker than a spread or `Object.assign`.
    const instruction = operation as Operation & { -readonly [Key in keyof Placement]: Placement[Key] };
    instruction.index = index;
    instruction.position = position;
    // Only the head of a loop gains predecessors later.
    instruction.predecessors = op === "join" ? this.frontier.slice() : (this.frontier as Instruction[]);
    this.instructions.push(instruction);
    this.frontier = op === "return" || op === "throw" ? [] : [instruction];
    return instruction;
  }

  /** Emits the operation with a new temporary as its target, and returns that. */
  define(type: JavaType, operation: (target: Variable) => Operation, position?: number): Variable {
    const target = this.variable(type);
    this.emit(operation(target), position);
    return target;
  }

  unknown(type: JavaType = UNKNOWN): Variable {
    return this.define(type, (target) => ({ op: "unknown", target }));
  }

  /** This body's stand-in for a value of the body around it. A literal stands for itself. */
  capture<Outer extends Operand>(outer: Outer): Outer | Variable {
    if (outer.kind === "literal") return outer;
    return memoized(this.#capturesByOuter, outer, () => {
      const inner = this.variable(outer.type, outer.name);
      this.#captures.set(inner, outer);
      return inner;
    });
  }

  mayThrow(from: Iterable<Instruction> = this.frontier): void {
    for (const instruction of from) this.throwPoints?.add(instruction);
  }

  merge(other: Frontier): void {
    this.frontier = [...this.frontier, ...other];
  }

  /** Ends the current flow, and returns its frontier for a jump's destination to take up. */
  leave(): Frontier {
    const { frontier } = this;
    this.frontier = [];
    return frontier;
  }

  loopBackTo(head: Instruction): void {
    for (const instruction of this.leave()) head.predecessors.push(instruction);
  }

  finish(): Body {
    if (this.frontier.length > 0) this.emit({ op: "return", value: undefined });
    return this.body;
  }
}
