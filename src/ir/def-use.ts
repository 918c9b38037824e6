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

function definitionsIn(body: Body): Map<Operand, Instruction[]> {
  const given = [body.self, ...body.parameters, ...body.captures.keys()];
  return byVariable(body, (instruction) => (instruction.op === "entry" ? given : [targetOf(instruction)]));
}

function byVariable({ instructions }: Body, named: typeof operandsOf): Map<Operand, Instruction[]> {
  const lists = new Map<Operand, Instruction[]>();
  for (const instruction of instructions) {
    for (const operand of named(instruction)) {
      if (operand?.kind !== "variable") continue;
      const list = lists.get(operand);
      // Most lists stay at one, and a push onto an empty one would make room for 17.
      if (list) list.push(instruction);
      else lists.set(operand, [instruction]);
    }
  }
  return lists;
}

/** Which instructions write and read each variable of a body. */
export class DefUse {
  static readonly #create = (body: Body): DefUse => new DefUse(body);
  // Each is made when it is first read. Of most bodies, only the calls or the returns are asked for.
  #definitions: Map<Operand, Instruction[]> | undefined;
  #uses: Map<Operand, Instruction[]> | undefined;
  #reaching: Map<Variable, Map<Instruction, Instruction[]>> | undefined;
  readonly returns: InstructionOf<"return">[] = [];
  readonly calls: Call[] = [];
  readonly fieldStores: InstructionOf<"putField">[] = [];

  static of(body: Body): DefUse {
    return derived(body, DefUse.#create);
  }

  private constructor(private readonly body: Body) {
    for (const instruction of body.instructions) {
      if (instruction.op === "return") this.returns.push(instruction);
      if (instruction.op === "call") this.calls.push(instruction);
      if (instruction.op === "putField") this.fieldStores.push(instruction);
    }
  }

  definitions(variable: Variable): readonly Instruction[] {
    this.#definitions ??= definitionsIn(this.body);
    return this.#definitions.get(variable) ?? [];
  }

  uses(operand: Operand): readonly Instruction[] {
    this.#uses ??= byVariable(this.body, operandsOf);
    return this.#uses.get(operand) ?? [];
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
