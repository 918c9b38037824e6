import type { ConstantPool } from "./constant-pool.js";
import { Cursor } from "./cursor.js";

/** The attributes of a class, a member or a method's code (JVMS 4.7), which are found and read on demand. */
export class Attributes {
  readonly #entry: string;
  readonly #start: number;

  /** Moves the cursor past them. */
  constructor(
    readonly pool: ConstantPool,
    cursor: Cursor,
  ) {
    this.#entry = cursor.entry;
    this.#start = cursor.offset;
    skipAttributes(cursor);
  }

  /** A line or variable table may come in several parts. */
  all(name: string): Cursor[] {
    const cursor = new Cursor(this.pool.bytes, this.#entry, this.#start);
    const found: Cursor[] = [];
    for (let count = cursor.u2(); count > 0; count--) {
      if (this.pool.text(cursor.u2()) === name) found.push(cursor.take(cursor.s4()));
      else cursor.skip(cursor.s4());
    }
    return found;
  }

  get(name: string): Cursor | undefined {
    return this.all(name)[0];
  }

  /** The text that the attribute names. */
  text(name: string): string | undefined {
    const cursor = this.get(name);
    return cursor && this.pool.text(cursor.u2());
  }

  /** The items of an attribute that is one table. */
  table<Item>(name: string, readItem: (cursor: Cursor) => Item): Item[] {
    const items: Item[] = [];
    for (const cursor of this.all(name)) cursor.table(readItem, items);
    return items;
  }
}

export function skipAttributes(cursor: Cursor): void {
  for (let count = cursor.u2(); count > 0; count--) {
    cursor.skip(2);
    cursor.skip(cursor.s4());
  }
}
