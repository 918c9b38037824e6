import type { Handler, Step } from "../bytecode/register-code.js";
import type { ClassFile } from "./class-file.js";
import { type Cursor, damaged } from "./cursor.js";
import { type Decoding, decodeInstruction } from "./instructions.js";
import { OperandStack, type Stack } from "./operand-stack.js";

/** Each copy of a subroutine has its own offsets, this far from the last one's. */
const COPY_SPACING = 0x10000;
/** Far above what the compilers of Java 5 and earlier, which alone write `jsr`, make of any method. */
const MAX_COPIES = 256;
const MAX_STEPS = 400_000;
/** The search for the handlers that apply, in bytes of code looked at. */
const MAX_SEARCH = 20_000_000;
const HANDLER_COST = 40;

/** The method's own code, or a subroutine as one `jsr` calls it. */
interface Copy {
  readonly base: number;
  readonly call: { readonly from: Copy; readonly at: number; readonly next: number; readonly to: number } | undefined;
  /** The handlers of the table whose range it has reached. */
  readonly guards: Set<Handler>;
}

/** Decodes the instructions that control can reach, since only that tells how deep the stack is at each. */
export class CodeWalk implements Decoding {
  readonly steps: readonly Step[];
  readonly handlers: readonly Handler[];
  readonly copies: Copy[] = [];
  readonly stack: OperandStack;
  readonly codeStart: number;
  readonly #pending: { readonly offset: number; readonly top: Stack | undefined }[] = [];
  readonly #visited = new Set<number>();
  readonly #catches = new Set<number>();
  #searched = 0;
  #copy: Copy;

  constructor(
    readonly file: ClassFile,
    readonly cursor: Cursor,
    firstStackRegister: number,
    table: readonly Handler[],
  ) {
    this.stack = new OperandStack(firstStackRegister, file.entry);
    this.codeStart = cursor.offset;
    this.#copy = this.#addCopy(undefined);
    this.#arrive(this.#copy, 0);
    // A handler's code may lie in the range of another.
    while (this.#pending.length > 0) {
      this.#drain();
      for (const copy of this.copies) this.#enterHandlers(copy, table);
    }
    this.handlers = this.copies.flatMap((copy) =>
      table.filter((handler) => copy.guards.has(handler)).map((handler) => inCopy(handler, copy)),
    );
    const caught = [...this.#catches].map((offset): Step => {
      return { op: "caught", offset, target: firstStackRegister, sources: [] };
    });
    this.steps = [...caught, ...this.stack.steps].sort((first, second) => first.offset - second.offset);
  }

  jump(distance: number): number {
    return this.#arrive(this.#copy, this.#position + distance);
  }

  enterSubroutine(distance: number): number {
    const at = this.#position;
    const to = at + distance;
    const call = { from: this.#copy, at, next: this.cursor.offset - this.codeStart, to };
    // A subroutine that was left by a jump may be called again, and is no deeper for it.
    let active: Copy | undefined = this.#copy;
    while (active && active.call?.to !== to) active = active.call?.from;
    return this.#arrive(active ?? this.#addCopy(call), to);
  }

  leaveSubroutine(): number {
    const { call } = this.#copy;
    if (!call) throw damaged(this.file.entry, "a return from a subroutine has no call");
    return this.#arrive(call.from, call.next);
  }

  get #position(): number {
    return this.stack.offset - this.#copy.base;
  }

  #addCopy(call: Copy["call"]): Copy {
    if (this.copies.length >= MAX_COPIES) throw damaged(this.file.entry, "a method calls too many subroutines");
    const copy: Copy = { base: this.copies.length * COPY_SPACING, call, guards: new Set() };
    this.copies.push(copy);
    return copy;
  }

  #arrive(copy: Copy, position: number): number {
    if (position < 0 || position >= this.cursor.end - this.codeStart)
      throw damaged(this.file.entry, "a jump leaves its method");
    this.#pending.push({ offset: copy.base + position, top: this.stack.top });
    return copy.base + position;
  }

  #drain(): void {
    const { cursor, stack } = this;
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) {
      const copy = this.copies[Math.floor(next.offset / COPY_SPACING)] ?? this.#copy;
      this.#copy = copy;
      cursor.offset = this.codeStart + next.offset - copy.base;
      stack.top = next.top;
      do {
        stack.offset = copy.base + cursor.offset - this.codeStart;
        if (this.#visited.has(stack.offset)) break;
        this.#visited.add(stack.offset);
        if (stack.steps.length + this.#pending.length > MAX_STEPS)
          throw damaged(this.file.entry, "a method is too long");
      } while (decodeInstruction(this));
    }
  }

  #enterHandlers(copy: Copy, table: readonly Handler[]): void {
    this.stack.top = undefined;
    this.stack.push(false);
    for (const handler of table) {
      let at = handler.start;
      while (at < handler.end && !this.#visited.has(copy.base + at)) at++;
      this.#searched += HANDLER_COST + at - handler.start;
      if (this.#searched > MAX_SEARCH) throw damaged(this.file.entry, "a method has too many handlers");
      if (at >= handler.end || copy.guards.has(handler)) continue;
      copy.guards.add(handler);
      this.#catches.add(this.#arrive(homeOf(handler, copy), handler.to));
    }
  }
}

/** A handler that guards the `jsr` as well lies outside the subroutine. */
function homeOf(handler: Handler, copy: Copy): Copy {
  const { call } = copy;
  return call && handler.start <= call.at && call.at < handler.end ? homeOf(handler, call.from) : copy;
}

function inCopy(handler: Handler, copy: Copy): Handler {
  const { start, end, to, type } = handler;
  return { start: copy.base + start, end: copy.base + end, to: homeOf(handler, copy).base + to, type };
}
