import type { Action, Step } from "../bytecode/register-code.js";
import { damaged } from "./cursor.js";

/** The top value of a stack, and those below it. Jumps share it instead of copying it. */
export interface Stack {
  readonly register: number;
  readonly isWide: boolean;
  readonly below: Stack | undefined;
}

/** Writes steps, and gives each value on the JVM's operand stack the register of its depth. */
export class OperandStack {
  readonly steps: Step[] = [];
  top: Stack | undefined;
  offset = 0;

  constructor(
    readonly firstRegister: number,
    private readonly entry: string,
  ) {}

  emit(action: Action, sources: readonly number[], target?: number): void {
    // Three stores are several times quicker than a spread or `Object.assign`.
    const step = action as Action & { offset: number; target: number | undefined; sources: readonly number[] };
    step.offset = this.offset;
    step.target = target;
    step.sources = sources;
    this.steps.push(step);
  }

  /** Takes its sources from the stack. With `isWide` given, it leaves a result there. */
  apply(action: Action, sourceCount: number, isWide?: boolean): void {
    const sources = this.pop(sourceCount);
    this.emit(action, sources, isWide === undefined ? undefined : this.push(isWide));
  }

  /** The register above the top. */
  get nextRegister(): number {
    return this.top ? this.top.register + 1 : this.firstRegister;
  }

  push(isWide: boolean): number {
    this.top = { register: this.nextRegister, isWide, below: this.top };
    return this.top.register;
  }

  /** The registers of that many values, deepest first. */
  pop(count: number): number[] {
    const registers = new Array<number>(count);
    for (let slot = count - 1; slot >= 0; slot--) registers[slot] = this.#popOne().register;
    return registers;
  }

  /** The values that fill that many slots, deepest first. A wide value fills two. */
  popSlots(slots: number): Stack[] {
    const values: Stack[] = [];
    for (let left = slots; left > 0; left -= values[0]?.isWide ? 2 : 1) values.unshift(this.#popOne());
    return values;
  }

  /** The `dup` family: copies the top slots to below those that it passes over. */
  duplicate(slots: number, slotsPassed: number): void {
    const copied = this.popSlots(slots);
    this.rearrange([...copied, ...this.popSlots(slotsPassed), ...copied]);
  }

  /** Pushes values that were just popped. Those that change places go by way of spare registers. */
  rearrange(values: readonly Stack[]): void {
    const base = this.nextRegister;
    const isInPlace = values.every(({ register }, index) => register === base + index || index === values.length - 1);
    const isPlainCopy = isInPlace && values[0] === values.at(-1);
    const spareOf = (register: number): number => (isPlainCopy ? register : register + values.length);
    if (!isPlainCopy)
      for (const { register } of new Set(values)) this.emit({ op: "move" }, [register], spareOf(register));
    for (const { register, isWide } of values) {
      const target = this.push(isWide);
      if (target !== register) this.emit({ op: "move" }, [spareOf(register)], target);
    }
  }

  #popOne(): Stack {
    const { top } = this;
    if (!top) throw damaged(this.entry, "an instruction takes more than the stack holds");
    this.top = top.below;
    return top;
  }
}
