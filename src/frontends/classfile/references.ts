import type { MemberQuery } from "../bytecode/compiled.js";
import type { ClassFile } from "./class-file.js";
import { type ConstantPool, Tag } from "./constant-pool.js";
import { type Cursor, u2At } from "./cursor.js";

/** The indices of a class file's references, each with the class that it names, and of its dynamic call sites. */
export interface References {
  readonly indices: readonly number[];
  readonly owners: readonly string[];
  readonly callSites: readonly number[];
}

export function listReferences(pool: ConstantPool): References {
  const indices: number[] = [];
  const callSites: number[] = [];
  for (let index = 1; index < pool.count; index++) {
    const tag = pool.tagAt(index);
    if (tag === Tag.invokeDynamic) callSites.push(index);
    if (tag >= Tag.field && tag <= Tag.interfaceMethod) indices.push(index);
  }
  const owners = indices.map((index) => pool.name(pool.link(index, 0, Tag.field, Tag.interfaceMethod)));
  return { indices, owners, callSites };
}

const NONE: ReadonlySet<number> = new Set();

/** The indices of the references that the query wants, and of the dynamic call sites that hold a handle on one. */
export function constantsMatching(
  file: ClassFile,
  { indices, owners, callSites }: References,
  query: MemberQuery,
): ReadonlySet<number> {
  const { pool } = file;
  const wanted = indices.filter((index, rank) => {
    const owner = owners[rank] as string;
    return (
      query.owners.has(owner) &&
      (pool.tagAt(index) === Tag.field) === (query.kind === "field") &&
      query.accepts(owner, pool.memberPart(index, "name").text) &&
      (query.fits?.(pool.member(index)) ?? true)
    );
  });
  if (wanted.length === 0) return NONE;
  const matching = new Set(wanted);
  if (callSites.length === 0) return matching;

  const isHandle = (index: number): boolean =>
    pool.tagAt(index) === Tag.methodHandle && matching.has(pool.handleTarget(index));
  const hasHandle = file.bootstraps.map(
    (bootstrap) => isHandle(bootstrap.handle) || bootstrap.arguments.some(isHandle),
  );
  for (const index of callSites) if (hasHandle[pool.link(index, 0, Tag.invokeDynamic)]) matching.add(index);
  return matching;
}

/** The first and the last of the opcodes that name a member. */
const [GET_STATIC, INVOKE_DYNAMIC] = [0xb2, 0xba];

/**
 * Whether a `Code` attribute may use one of these constants. It looks at every byte, since an operand seldom looks
 * like such an instruction, and a false alarm costs only time.
 */
export function codeRefersTo(code: Cursor, constants: ReadonlySet<number>): boolean {
  code.skip(4);
  const { bytes, offset, end } = code.take(code.s4());
  for (let at = offset; at < end - 2; at++) {
    const opcode = bytes[at] as number;
    if (opcode >= GET_STATIC && opcode <= INVOKE_DYNAMIC && constants.has(u2At(bytes, at + 1))) return true;
  }
  return false;
}
