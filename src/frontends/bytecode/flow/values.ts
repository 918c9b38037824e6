import type { Local, RegisterCode, Step } from "../register-code.js";
import type { Block, Blocks } from "./blocks.js";
import type { Effort } from "./effort.js";

/** What a register holds from one assignment on: the result of a step, a parameter, or a merge of several. */
export class Value {
  /** For a merge, what each way into its block brings. */
  inputs: Value[] | undefined;
  /** Set if it is assigned to a variable. */
  web: Web | undefined;
  /** Whether its readers read that variable. Otherwise they read a temporary or a literal. */
  isVariable = false;
  /** For a move of a temporary, the first value in its chain of moves. */
  carrier: Value | undefined;
  /** Whether it is the result of a move that must stay as a copy. */
  isSnapshot = false;
  /** The indices of the steps that read it, ascending. */
  readonly uses: number[] = [];

  constructor(
    readonly register: number,
    /** Of its step, or of the start of a merge's block. For a parameter, -1. */
    readonly index: number,
    readonly step?: Step,
  ) {}

  /** False if it is in a variable that may change before the value is used. */
  get isSteady(): boolean {
    return (this.web?.values.length ?? 1) === 1;
  }
}

/** The values of one register that make one variable. */
export interface Web {
  readonly values: Value[];
  local: Local | undefined;
}

/** Each step's values, by its index. An unreachable step has none. */
export interface Values {
  readonly parameters: readonly Value[];
  readonly sources: Value[][];
  readonly results: readonly (Value | undefined)[];
  readonly merges: readonly Value[];
}

const NO_SOURCES: Value[] = [];
/** What a register holds before anything is written to it. */
const UNSET = new Value(-1, -1);
/** Merges that are left over after this many passes do no harm but to precision. */
const MAX_PASSES = 8;
/** What it costs to remember a register at a block's start, in units of effort. */
const LOOKUP_COST = 8;

/** Static single assignment, built on demand from each use, after Braun and others (2013). */
export function traceValues(code: RegisterCode, { ordered, byStep }: Blocks, effort: Effort): Values {
  const parameters = code.parameters.map((register) => new Value(register, -1));
  const initial = new Map(parameters.map((value) => [value.register, value]));
  const entries = ordered.map(() => new Map<number, Value>());
  const exits = ordered.map(() => new Map<number, Value>());
  const merges: Value[] = [];

  const atStart = (start: Block, register: number): Value => {
    let found: Value | undefined;
    for (let block = start; !found; ) {
      effort.spend(1);
      found = entries[block.order]?.get(register);
      if (found) break;
      const only = block.predecessors[0];
      if (!only) found = initial.get(register) ?? UNSET;
      else if (block.predecessors.length > 1 || block.order === 0) {
        found = new Value(register, block.start);
        effort.spend(LOOKUP_COST * (2 + block.predecessors.length));
        merges.push(found);
        entries[block.order]?.set(register, found);
      } else {
        block = only.block;
        if (!only.isThrown) found = exits[block.order]?.get(register);
      }
    }
    entries[start.order]?.set(register, found);
    return found;
  };
  const current = (block: Block, register: number): Value =>
    exits[block.order]?.get(register) ?? atStart(block, register);

  const sources = code.steps.map(() => NO_SOURCES);
  const results = new Array<Value | undefined>(code.steps.length);
  for (const block of ordered) {
    const read = (register: number): Value => current(block, register);
    for (let index = block.start; index < block.end; index++) {
      const step = code.steps[index] as Step;
      const { sources: registers, target } = step;
      if (registers.length > 0) sources[index] = registers.map(read);
      if (target === undefined) continue;
      const result = new Value(target, index, step);
      results[index] = result;
      exits[block.order]?.set(target, result);
    }
  }
  for (const merge of merges) {
    const { predecessors, order } = byStep[merge.index] as Block;
    merge.inputs = predecessors.map(({ block, isThrown }) => (isThrown ? atStart : current)(block, merge.register));
    if (order === 0) merge.inputs.push(initial.get(merge.register) ?? UNSET);
  }
  return { parameters, sources, results, merges: withoutTrivial(merges, sources) };
}

/** Replaces each merge of just one value by that value, wherever it is read. Returns the others. */
function withoutTrivial(all: Value[], sources: Value[][]): Value[] {
  const replacements = new Map<Value, Value>();
  const resolve = (value: Value): Value => {
    if (!value.inputs) return value;
    let last = value;
    for (let next = replacements.get(last); next; next = replacements.get(last)) last = next;
    for (let passed = value; passed !== last; ) {
      const next = replacements.get(passed) ?? last;
      replacements.set(passed, last);
      passed = next;
    }
    return last;
  };
  const inputsOf = (merge: Value): Value[] => [
    ...new Set(merge.inputs?.map(resolve).filter((input) => input !== merge && input !== UNSET)),
  ];

  let merges = all.sort((first, second) => first.index - second.index);
  for (let pass = 0, before = 0; pass < MAX_PASSES && merges.length !== before; pass++) {
    before = merges.length;
    merges = merges.filter((merge) => {
      const inputs = inputsOf(merge);
      if (inputs.length <= 1) replacements.set(merge, inputs[0] ?? UNSET);
      return inputs.length > 1;
    });
  }
  for (const merge of merges) merge.inputs = inputsOf(merge);
  for (const values of sources) {
    // Nothing is noted on the shared stand-in.
    for (let slot = 0; slot < values.length; slot++) {
      const value = resolve(values[slot] as Value);
      values[slot] = value === UNSET ? new Value(-1, -1) : value;
    }
  }
  return merges;
}
