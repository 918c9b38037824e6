import { UserError } from "../../platform/errors.js";
import type { CompiledClass, CompiledField, CompiledMethod, MemberQuery, Nesting } from "../bytecode/compiled.js";
import type { RegisterCode } from "../bytecode/register-code.js";
import { Attributes, skipAttributes } from "./attributes.js";
import { decodeCode } from "./code.js";
import { ConstantPool } from "./constant-pool.js";
import { Cursor } from "./cursor.js";
import { codeRefersTo, constantsMatching, listReferences, type References } from "./references.js";
import { Spellings } from "./spellings.js";

const MAGIC = 0xcafebabe | 0;

/** A method handle and its arguments, as indices into the constant pool (JVMS 4.7.23). */
export interface Bootstrap {
  readonly handle: number;
  readonly arguments: readonly number[];
}

/** Checks the file's outline and reads its names. The rest is decoded from `bytes` on demand. */
export function readClassFile(bytes: Uint8Array, entry: string, spellings = new Spellings()): ClassFile {
  const cursor = new Cursor(bytes, entry);
  if (bytes.length < 4 || cursor.s4() !== MAGIC) throw new UserError(`${entry} is not a class file`);
  // A later version is read for as long as it holds nothing new.
  cursor.skip(4);
  return new ClassFile(cursor, spellings);
}

/** JVMS 4.1. */
export class ClassFile implements CompiledClass {
  readonly entry: string;
  readonly pool: ConstantPool;
  readonly access: number;
  readonly name: string;
  readonly supertypes: readonly string[];
  readonly attributes: Attributes;
  readonly #fieldsStart: number;
  readonly #methodsStart: number;
  #fields: readonly ClassFileMember[] | undefined;
  #methods: readonly ClassFileMember[] | undefined;
  #bootstraps: readonly Bootstrap[] | undefined;
  #references: References | undefined;
  #matches: { readonly query: MemberQuery; readonly constants: ReadonlySet<number> } | undefined;

  constructor(cursor: Cursor, spellings: Spellings) {
    this.entry = cursor.entry;
    this.pool = new ConstantPool(cursor, spellings);
    this.access = cursor.u2();
    this.name = this.pool.name(cursor.u2());
    const supertypes = [cursor.u2(), ...cursor.table(() => cursor.u2())];
    this.supertypes = supertypes.filter(Boolean).map((index) => this.pool.name(index));
    this.#fieldsStart = skipMembers(cursor);
    this.#methodsStart = skipMembers(cursor);
    this.attributes = new Attributes(this.pool, cursor);
  }

  get signature(): string | undefined {
    return this.attributes.text("Signature");
  }

  get sourceFile(): string | undefined {
    return this.attributes.text("SourceFile");
  }

  /** JVMS 4.7.6 and 4.7.7. */
  get nesting(): Nesting | undefined {
    const { pool, attributes } = this;
    const own = attributes
      .table("InnerClasses", (row) => ({ inner: row.u2(), outer: row.u2(), name: row.u2(), access: row.u2() }))
      .find(({ inner }) => pool.name(inner) === this.name);
    if (!own) return undefined;
    const outer = own.outer || attributes.get("EnclosingMethod")?.u2();
    const kind = own.name === 0 ? "anonymous" : own.outer === 0 ? "local" : "member";
    return { kind, outer: outer ? pool.name(outer) : undefined, access: own.access };
  }

  get fields(): readonly ClassFileMember[] {
    this.#fields ??= this.#readMembers(this.#fieldsStart);
    return this.#fields;
  }

  get methods(): readonly ClassFileMember[] {
    this.#methods ??= this.#readMembers(this.#methodsStart);
    return this.#methods;
  }

  get bootstraps(): readonly Bootstrap[] {
    this.#bootstraps ??= this.attributes.table("BootstrapMethods", (row) => ({
      handle: row.u2(),
      arguments: row.table(() => row.u2()),
    }));
    return this.#bootstraps;
  }

  /** The constants through which code can use a member that the query wants. */
  constantsFor(query: MemberQuery): ReadonlySet<number> {
    this.#references ??= listReferences(this.pool);
    if (this.#matches?.query !== query)
      this.#matches = { query, constants: constantsMatching(this, this.#references, query) };
    return this.#matches.constants;
  }

  mayUse(query: MemberQuery): boolean {
    return this.constantsFor(query).size > 0;
  }

  #readMembers(start: number): ClassFileMember[] {
    return new Cursor(this.pool.bytes, this.entry, start).table((cursor) => new ClassFileMember(this, cursor));
  }
}

/** A field or a method (JVMS 4.5 and 4.6). */
export class ClassFileMember implements CompiledField, CompiledMethod {
  readonly access: number;
  readonly name: string;
  readonly attributes: Attributes;
  readonly #descriptor: number;

  constructor(
    private readonly file: ClassFile,
    cursor: Cursor,
  ) {
    this.access = cursor.u2();
    this.name = file.pool.text(cursor.u2());
    this.#descriptor = cursor.u2();
    this.attributes = new Attributes(file.pool, cursor);
  }

  get descriptor(): string {
    return this.file.pool.text(this.#descriptor);
  }

  get signature(): string | undefined {
    return this.attributes.text("Signature");
  }

  get value(): string | number | undefined {
    const cursor = this.attributes.get("ConstantValue");
    return cursor && this.file.pool.value(cursor.u2());
  }

  get throws(): readonly string[] {
    return this.attributes.table("Exceptions", (cursor) => this.file.pool.name(cursor.u2()));
  }

  uses(query: MemberQuery): boolean {
    const constants = this.file.constantsFor(query);
    const code = constants.size > 0 && this.attributes.get("Code");
    return !!code && codeRefersTo(code, constants);
  }

  decode(): RegisterCode | undefined {
    const code = this.attributes.get("Code");
    return code && decodeCode(this.file, this, code);
  }
}

/** Returns where they start. */
function skipMembers(cursor: Cursor): number {
  const start = cursor.offset;
  for (let count = cursor.u2(); count > 0; count--) {
    cursor.skip(6);
    skipAttributes(cursor);
  }
  return start;
}
