import { UserError } from "../../platform/errors.js";

export function damaged(entry: string, cause: string): UserError {
  return new UserError(`${entry} is a damaged class file: ${cause}`);
}

/** Reads big-endian numbers from a part of a class file, and never past its end. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    readonly entry: string,
    public offset = 0,
    readonly end: number = bytes.length,
  ) {}

  /** Moves past that many bytes, and returns where they start. */
  skip(length: number): number {
    const start = this.offset;
    if (length < 0 || length > this.end - start) throw damaged(this.entry, "it is cut short");
    this.offset += length;
    return start;
  }

  u1(): number {
    return this.bytes[this.skip(1)] ?? 0;
  }

  u2(): number {
    return u2At(this.bytes, this.skip(2));
  }

  s1(): number {
    return (this.u1() << 24) >> 24;
  }

  s2(): number {
    return (this.u2() << 16) >> 16;
  }

  s4(): number {
    return (this.u2() << 16) | this.u2();
  }

  /** Moves past that many bytes, and returns a cursor on them alone. */
  take(length: number): Cursor {
    return new Cursor(this.bytes, this.entry, this.skip(length), this.offset);
  }

  /** A count, and that many items, which are added to `items`. */
  table<Item>(readItem: (cursor: Cursor) => Item, items: Item[] = []): Item[] {
    for (let count = this.u2(); count > 0; count--) items.push(readItem(this));
    return items;
  }
}

export const u2At = (bytes: Uint8Array, offset: number): number =>
  ((bytes[offset] ?? 0) << 8) | (bytes[offset + 1] ?? 0);
