import { ACC } from "../bytecode/compiled.js";
import { isWide, splitDescriptor } from "../bytecode/descriptors.js";
import type { Handler, Local, RegisterCode } from "../bytecode/register-code.js";
import { Attributes } from "./attributes.js";
import type { ClassFile, ClassFileMember } from "./class-file.js";
import { CodeWalk } from "./code-walk.js";
import { type Cursor, damaged } from "./cursor.js";

/** JVMS 4.7.3. */
const MAX_CODE_LENGTH = 65_535;
/** Each copy of a subroutine repeats the table. */
const MAX_LINES = 500_000;

/** Decodes a `Code` attribute, turning its operand stack into registers. */
export function decodeCode(file: ClassFile, method: ClassFileMember, cursor: Cursor): RegisterCode {
  const { pool } = file;
  cursor.skip(2);
  const firstStackRegister = cursor.u2();
  const length = cursor.s4();
  if (length > MAX_CODE_LENGTH) throw damaged(file.entry, "a method is too long");
  const code = cursor.take(length);
  const table = cursor.table((row): Handler => {
    const [start, end, to, type] = [row.u2(), row.u2(), row.u2(), row.u2()];
    return { start, end, to, type: type === 0 ? undefined : pool.name(type) };
  });
  const attributes = new Attributes(pool, cursor);
  const { steps, handlers, copies } = new CodeWalk(file, code, firstStackRegister, table);

  const lines = attributes
    .table("LineNumberTable", (row) => ({ offset: row.u2(), line: row.u2() }))
    .sort((first, second) => first.offset - second.offset);
  if (lines.length * copies.length > MAX_LINES) throw damaged(file.entry, "a method has too many lines");
  return {
    steps,
    handlers,
    parameters: parameterRegisters(method),
    firstStackRegister,
    lines:
      copies.length === 1
        ? lines
        : copies.flatMap(({ base }) => lines.map(({ offset, line }) => ({ offset: base + offset, line }))),
    // A name that held in one copy of a subroutine and not in another would split its variable.
    locals: copies.length > 1 ? [] : readLocals(attributes),
  };
}

function parameterRegisters({ access, descriptor }: ClassFileMember): number[] {
  const registers = access & ACC.static ? [] : [0];
  let next = registers.length;
  for (const parameter of splitDescriptor(descriptor).parameters) {
    registers.push(next);
    next += isWide(parameter) ? 2 : 1;
  }
  return registers;
}

/** JVMS 4.7.13 and 4.7.14. */
function readLocals(attributes: Attributes): Local[] {
  const { pool } = attributes;
  const readRow = (row: Cursor): Local => {
    const start = row.u2();
    const end = start + row.u2();
    const name = pool.text(row.u2());
    return { start, end, name, descriptor: pool.text(row.u2()), signature: undefined, register: row.u2() };
  };
  const keyOf = ({ start, register }: Local): number => start * 0x10000 + register;
  const signatures = new Map(
    attributes.table("LocalVariableTypeTable", readRow).map((local) => [keyOf(local), local.descriptor]),
  );
  const locals = attributes.table("LocalVariableTable", readRow);
  return signatures.size > 0 ? locals.map((local) => ({ ...local, signature: signatures.get(keyOf(local)) })) : locals;
}
