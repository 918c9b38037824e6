import type { Body, Location } from "../../../ir/instructions.js";
import type { BinaryClass } from "../binary-class.js";
import type { BinaryMethod } from "../binary-members.js";
import { indexAt } from "../flow/blocks.js";
import { Effort } from "../flow/effort.js";
import type { MethodFlow } from "../flow/method-flow.js";
import { restoredFlowOf } from "../flow/restore-branches.js";
import type { RegisterCode, Step, StepOf } from "../register-code.js";

/** Where an instruction is in the binary, which for a lambda or an initializer is not the body's own name. */
export interface CodePlace {
  readonly method: BinaryMethod | undefined;
  readonly offset: number;
  readonly line: number | undefined;
}

/** The positions from `offset` on stand for the offsets of one method. */
interface Stretch {
  readonly offset: number;
  readonly method: BinaryMethod;
  readonly lines: RegisterCode["lines"];
}

/** Says that the switch at this index always has this key. */
export interface Choice {
  readonly index: number;
  readonly key: number;
}

/** How deep lambdas, anonymous classes and accessors may lie in one another. */
const MAX_NESTING = 40;

/** All that is lowered from one method: its bodies, and the code of other methods that belongs inside them. */
export class Unit {
  /** The outermost ones. Field initializers have their own, beside that of the method. */
  readonly bodies: Body[] = [];
  /** The body of the method, and of each method of an anonymous class inside it. */
  readonly members = new Map<BinaryMethod, Body>();
  /** Every method whose code it holds. */
  readonly included = new Set<BinaryMethod>();
  readonly #active: { readonly method: BinaryMethod; readonly choice: Choice | undefined }[] = [];
  readonly #stretches: Stretch[] = [];
  readonly #effort = new Effort();
  #nextPosition = 0;

  constructor(private readonly owner: BinaryClass) {}

  /** Hands the method's flow to `lower`. Returns nothing if it has no code, or if it is being lowered already. */
  withFlowOf<Result>(method: BinaryMethod, lower: (flow: MethodFlow) => Result, choice?: Choice): Result | undefined {
    const code = this.isLowering(method, choice) ? undefined : method.compiled.decode();
    if (!code) return undefined;
    if (this.#active.length >= MAX_NESTING) throw new RangeError("lambdas or classes are nested too deeply");
    this.#active.push({ method, choice });
    this.included.add(method);
    try {
      return lower(restoredFlowOf(choice ? withChoice(code, choice) : code, this.#effort));
    } finally {
      this.#active.pop();
    }
  }

  isLowering(method: BinaryMethod, choice: Choice | undefined): boolean {
    return this.#active.some((active) => active.method === method && active.choice?.key === choice?.key);
  }

  isLoweringCodeOf(owner: BinaryClass): boolean {
    return this.#active.some(({ method }) => method.owner === owner);
  }

  /** The position of the method's offset 0. */
  positionsFor(method: BinaryMethod, { steps, lines }: RegisterCode): number {
    const offset = this.#nextPosition;
    this.#stretches.push({ offset, method, lines });
    this.#nextPosition += (steps.at(-1)?.offset ?? 0) + 1;
    return offset;
  }

  placeAt(position: number): CodePlace {
    const stretch = this.#stretches[indexAt(this.#stretches, position + 1) - 1];
    const offset = position - (stretch?.offset ?? 0);
    return { method: stretch?.method, offset, line: stretch && lineAt(stretch.lines, offset) };
  }

  readonly locate = (position: number): Location => {
    const { method, line = 0 } = this.placeAt(position);
    return { path: (method?.owner ?? this.owner).sourcePath, offset: position, line };
  };
}

function withChoice(code: RegisterCode, { index, key }: Choice): RegisterCode {
  const { cases, to, offset } = code.steps[index] as StepOf<"switch">;
  const jump: Step = {
    op: "goto",
    to: cases.find((one) => one.key === key)?.to ?? to,
    offset,
    target: undefined,
    sources: [],
  };
  return { ...code, steps: code.steps.with(index, jump) };
}

export const lineAt = (lines: RegisterCode["lines"], offset: number): number | undefined =>
  lines[indexAt(lines, offset + 1) - 1]?.line;
