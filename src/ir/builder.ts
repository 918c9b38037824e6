import type { JavaType } from "../platform/java-type.js";
import type { Instruction, Operation, Placement, Variable } from "./instructions.js";

/** The JVM allows a method 65,535 bytes of code, so no method that compiles comes near this. */
const MAX_INSTRUCTIONS = 200_000;

/** The instructions that control may have just left. It is empty in unreachable code. */
export type Frontier = readonly Instruction[];

/** Appends instructions to one body, and links each to the frontier. */
export class InstructionBuilder {
  readonly instructions: Instruction[] = [];
  frontier: Frontier = [];
  position = 0;
  /** Collects the starts of exception edges while a `try` is open. */
  throwPoints: Set<Instruction> | undefined;
  #variableCount = 0;

  constructor(position: number) {
    this.position = position;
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
    instruction.predecessors = this.frontier.slice();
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
}
