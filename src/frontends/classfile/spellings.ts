import { descriptorOf, type MethodDescriptor, splitDescriptor } from "../bytecode/descriptors.js";
import { decodeModifiedUtf8 } from "../bytecode/modified-utf8.js";

/** The text of a constant, and what it is read as. Each is worked out when it is first asked for. */
export class Spelling {
  #text: string | undefined;
  #className: string | undefined;
  #classDescriptor: string | undefined;
  #method: MethodDescriptor | undefined;

  /** The text's length is at the offset. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly view: DataView,
    private readonly offset: number,
  ) {}

  get text(): string {
    this.#text ??= this.#decode();
    return this.#text;
  }

  /** With dots. An array's is its descriptor. */
  get className(): string {
    if (this.#className === undefined) {
      const text = this.#decode();
      this.#className = text[0] === "[" ? text : text.replaceAll("/", ".");
    }
    return this.#className;
  }

  get classDescriptor(): string {
    this.#classDescriptor ??= descriptorOf(this.className);
    return this.#classDescriptor;
  }

  get method(): MethodDescriptor {
    this.#method ??= splitDescriptor(this.text);
    return this.#method;
  }

  isAt(view: DataView, offset: number): boolean {
    const length = view.getUint16(offset);
    if (length !== this.view.getUint16(this.offset)) return false;
    for (let at = length - 2; at >= -1; at -= 4) {
      if (view.getInt32(offset + at) !== this.view.getInt32(this.offset + at)) return false;
    }
    return true;
  }

  #decode(): string {
    const start = this.offset + 2;
    return decodeModifiedUtf8(this.bytes, start, start + this.view.getUint16(this.offset));
  }
}

/** The class files of one binary repeat the same names. Told apart by their bytes, each is decoded and held once. */
export class Spellings {
  readonly #byHash = new Map<number, Spelling>();

  at(bytes: Uint8Array, view: DataView, offset: number): Spelling {
    const hash = hashAt(view, offset);
    const known = this.#byHash.get(hash);
    if (known?.isAt(view, offset)) return known;
    const spelling = new Spelling(bytes, view, offset);
    this.#byHash.set(hash, spelling);
    return spelling;
  }
}

/**
 * Of the text whose length is at the offset, four bytes at a time from its end. The length and the tag before the
 * text fill up the last word. The hash fits a small integer, which a `Map` takes fastest.
 */
function hashAt(view: DataView, offset: number): number {
  let hash = 0;
  for (let at = offset - 2 + view.getUint16(offset); at >= offset - 1; at -= 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at), 0x2c1b3c6d);
  return hash >>> 2;
}
