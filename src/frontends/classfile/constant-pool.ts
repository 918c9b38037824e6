import type { MemberReference, MethodHandle } from "../bytecode/register-code.js";
import { type Cursor, damaged, u2At } from "./cursor.js";
import type { Spelling, Spellings } from "./spellings.js";

/** JVMS 4.4. */
export const Tag = {
  utf8: 1,
  integer: 3,
  float: 4,
  long: 5,
  double: 6,
  class: 7,
  string: 8,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
  methodHandle: 15,
  methodType: 16,
  dynamic: 17,
  invokeDynamic: 18,
  module: 19,
  package: 20,
} as const;

/** The bytes that follow each tag, or 0 for a tag that does not exist. */
const SIZES = Uint8Array.of(0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2);

/** By reference kind, from 5 on (JVMS 5.4.3.5). The first four are on fields. */
const HANDLE_DISPATCH = ["virtual", "static", "direct", "direct", "virtual"] as const;

/** A class file is named after its class, and file systems allow a few hundred bytes. */
const MAX_NAME_LENGTH = 2048;
const USUAL_NAME_LENGTH = 128;

/** Notes where each constant starts, and decodes one only when it is asked for. */
export class ConstantPool {
  readonly bytes: Uint8Array;
  readonly count: number;
  readonly #entry: string;
  /** Of each constant's first byte after its tag, or 0 where there is none. */
  readonly #offsets: Int32Array;
  readonly #view: DataView;
  /** By index. Most classes are asked for nothing but the classes that they name, and get no such table. */
  #known: (Spelling | undefined)[] | undefined;

  constructor(
    cursor: Cursor,
    private readonly spellings: Spellings,
  ) {
    const { bytes, entry, end } = cursor;
    const count = cursor.u2();
    if (count > end) throw damaged(entry, "it is cut short");
    const offsets = new Int32Array(count);
    let at = cursor.offset;
    for (let index = 1; index < count && at <= end; index++) {
      const tag = bytes[at++] ?? Tag.utf8;
      const size = SIZES[tag];
      if (!size) throw damaged(entry, `constant ${index} has the unknown tag ${tag}`);
      offsets[index] = at;
      at += tag === Tag.utf8 ? size + u2At(bytes, at) : size;
      // Eight-byte constants take two entries (JVMS 4.4.5).
      if (size === 8) index++;
    }
    cursor.skip(at - cursor.offset);
    this.bytes = bytes;
    this.count = count;
    this.#entry = entry;
    this.#offsets = offsets;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  tagAt(index: number): number {
    const offset = this.#offsets[index];
    return offset ? (this.bytes[offset - 1] ?? 0) : 0;
  }

  /** Where the constant's content starts. Its tag must lie in the given range. */
  offsetOf(index: number, tag: number, lastTag: number = tag): number {
    const actual = this.tagAt(index);
    if (actual < tag || actual > lastTag) throw damaged(this.#entry, `constant ${index} is not of the kind expected`);
    return this.#offsets[index] ?? 0;
  }

  /** The first or the second index that a constant holds. */
  link(index: number, slot: 0 | 1, tag: number, lastTag: number = tag): number {
    return u2At(this.bytes, this.offsetOf(index, tag, lastTag) + 2 * slot);
  }

  text(index: number): string {
    return this.#keptSpelling(index).text;
  }

  /** Of a class, a module or a package, with dots. An array's is its descriptor. */
  name(index: number): string {
    return this.spellingOfName(index).className;
  }

  spellingOfName(index: number): Spelling {
    const tag = this.tagAt(index);
    const text = this.link(index, 0, tag >= Tag.module ? tag : Tag.class);
    const offset = this.offsetOf(text, Tag.utf8);
    const length = u2At(this.bytes, offset);
    if (length > MAX_NAME_LENGTH) throw damaged(this.#entry, `a class's name is over ${MAX_NAME_LENGTH} bytes long`);
    const isKept = this.#known !== undefined || length > USUAL_NAME_LENGTH;
    return isKept ? this.#keptSpelling(text) : this.spellings.at(this.bytes, this.#view, offset);
  }

  /** All that it names, but for the damaged. */
  classNames(): string[] {
    const names: string[] = [];
    for (let index = 1; index < this.count; index++) {
      if (this.tagAt(index) !== Tag.class) continue;
      const text = this.link(index, 0, Tag.class);
      const isSound = this.tagAt(text) === Tag.utf8 && this.link(text, 0, Tag.utf8) <= MAX_NAME_LENGTH;
      if (isSound) names.push(this.name(index));
    }
    return names;
  }

  /** A string or a number. A `long` beyond 2^53 loses its last digits, as it does in source. */
  value(index: number): string | number {
    if (this.tagAt(index) === Tag.string) return this.text(this.link(index, 0, Tag.string));
    const offset = this.offsetOf(index, Tag.integer, Tag.double);
    switch (this.tagAt(index)) {
      case Tag.integer:
        return this.#view.getInt32(offset);
      case Tag.float:
        return this.#view.getFloat32(offset);
      case Tag.long:
        return Number(this.#view.getBigInt64(offset));
      default:
        return this.#view.getFloat64(offset);
    }
  }

  /** The name or the descriptor in a reference to a member, or in a dynamic constant or call site. */
  memberPart(index: number, part: "name" | "descriptor"): Spelling {
    const nameAndType = this.link(index, 1, Tag.field, Tag.invokeDynamic);
    return this.#keptSpelling(this.link(nameAndType, part === "name" ? 0 : 1, Tag.nameAndType));
  }

  member(index: number): MemberReference {
    return {
      owner: this.name(this.link(index, 0, Tag.field, Tag.interfaceMethod)),
      name: this.memberPart(index, "name").text,
      descriptor: this.memberPart(index, "descriptor").text,
    };
  }

  /** The index of the member that a method handle is on. */
  handleTarget(index: number): number {
    return u2At(this.bytes, this.offsetOf(index, Tag.methodHandle) + 1);
  }

  handle(index: number): MethodHandle {
    const kind = this.bytes[this.offsetOf(index, Tag.methodHandle)] ?? 0;
    const member = this.member(this.handleTarget(index));
    return { kind: "handle", dispatch: HANDLE_DISPATCH[kind - 5] ?? "field", member };
  }

  #keptSpelling(index: number): Spelling {
    this.#known ??= new Array(this.count);
    this.#known[index] ??= this.spellings.at(this.bytes, this.#view, this.offsetOf(index, Tag.utf8));
    return this.#known[index];
  }
}
