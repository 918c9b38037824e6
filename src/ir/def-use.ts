import { derived, memoized } from "../platform/memoize.js";
import type { Body, Call, Instruction, InstructionOf, Operand, Variable } from "./instructions.js";

export function targetOf(instruction: Instruction): Variable | undefined {
  return (instruction as { readonly target?: Variable }).target;
}

export function operandsOf(instruction: Instruction): readonly (Operand | undefined)[] {
  switch (instruction.op) {
    case "call":
    case "hole":
      return [instruction.receiver, ...instruction.arguments];
    case "copy":
    case "cast":
      return [instruction.source];
    case "compute":
      return instruction.operands;
    case "newArray":
      return instruction.lengths;
    case "arrayOf":
      return instruction.elements;
    case "load":
      return [instruction.array, instruction.subscript];
    case "store":
      return [instruction.array, instruction.subscript, instruction.value];
    case "getField":
      return [instruction.object];
    case "putField":
      return [instruction.object, instruction.value];
    case "closure":
      return instruction.bodies.flatMap((body) => [...body.captures.values()]);
    case "assume":
      return [instruction.condition];
    case "lock":
    case "unlock":
    case "throw":
    case "return":
      return [instruction.value];
    default:
      return [];
  }
}

const NONE: readonly never[] = [];

/** Instructions by a variable that they name. The variables of one body are numbered from 0. */
class ByVariable {
  readonly #variables: (Variable | undefined)[] = [];
  /** Most variables have one, and are never asked about. */
  readonly #found: (Instruction[] | Instruction | undefined)[] = [];

  add(operand: Operand | undefined, instruction: Instruction): void {
    if (operand?.kind !== "variable") return;
    const found = this.#found[operand.id];
    if (Array.isArray(found)) found.push(instruction);
    else this.#found[operand.id] = found ? [found, instruction] : instruction;
    this.#variables[operand.id] = operand;
  }

  get(variable: Variable): readonly Instruction[] {
    const found = this.#variables[variable.id] === variable ? this.#found[variable.id] : undefined;
    if (!found || Array.isArray(found)) return found ?? NONE;
    const list = [found];
    this.#found[variable.id] = list;
    return list;
  }
}

function definitionsIn({ self, parameters, captures, instructions }: Body): ByVariable {
  const definitions = new ByVariable();
  for (const instruction of instructions) {
    if (instruction.op !== "entry") definitions.add(targetOf(instruction), instruction);
    else for (const given of [self, ...parameters, ...captures.keys()]) definitions.add(given, instruction);
  }
  return definitions;
}

function usesIn({ instructions }: Body): ByVariable {
  const uses = new ByVariable();
  for (const instruction of instructions) for (const operand of operandsOf(instruction)) uses.add(operand, instruction);
  return uses;
}

/** Which instructions write and read each variable of a body. */
export class DefUse {
  static readonly #create = (body: Body): DefUse => new DefUse(body);
  // Each is made when it is first read. Of most bodies, only the calls or the returns are asked for.
  #definitions: ByVariable | undefined;
  #uses: ByVariable | undefined;
  #reaching: Map<Variable, Map<Instruction, Instruction[]>> | undefined;
  readonly returns: InstructionOf<"return">[] = [];
  readonly calls: Call[] = [];
  readonly fieldStores: InstructionOf<"putField">[] = [];
  readonly fieldAccesses: InstructionOf<"getField" | "putField">[] = [];

  static of(body: Body): DefUse {
    return derived(body, DefUse.#create);
  }

  private constructor(private readonly body: Body) {
    for (const instruction of body.instructions) {
      if (instruction.op === "return") this.returns.push(instruction);
      if (instruction.op === "call") this.calls.push(instruction);
      if (instruction.op === "putField") this.fieldStores.push(instruction);
      if (instruction.op === "putField" || instruction.op === "getField") this.fieldAccesses.push(instruction);
    }
  }

  definitions(variable: Variable): readonly Instruction[] {
    this.#definitions ??= definitionsIn(this.body);
    return this.#definitions.get(variable);
  }

  uses(operand: Operand): readonly Instruction[] {
    this.#uses ??= usesIn(this.body);
    return operand.kind === "variable" ? this.#uses.get(operand) : NONE;
  }

  /** The definitions whose value the variable may hold just before `at`. */
  reaching(variable: Variable, at: Instruction): readonly Instruction[] {
    const definitions = this.definitions(variable);
    if (definitions.length <= 1) return definitions;
    this.#reaching ??= new Map();
    const known = memoized(this.#reaching, variable, () => new Map<Instruction, Instruction[]>());
    return memoized(known, at, () => {
      const found: Instruction[] = [];
      const visited = new Set(at.predecessors);
      for (const instruction of visited) {
        const defines =
          instruction.op === "entry" ? definitions[0] === instruction : targetOf(instruction) === variable;
        if (defines) found.push(instruction);
        else for (const predecessor of instruction.predecessors) visited.add(predecessor);
      }
      return found;
    });
  }
}
