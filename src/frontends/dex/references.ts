import { memoized } from "../../platform/memoize.js";
import type { MemberQuery } from "../bytecode/compiled.js";
import { matchesOrIsDamaged, WorkLimit } from "./dex-bytes.js";
import { type EncodedValue, isKind, readCallSite } from "./encoded-values.js";
import { endOfCode, lengthAt, OP, startOfCode } from "./opcodes.js";
import type { MemberKind, Pools } from "./pools.js";

/** The members from `start` up to `end`. */
interface Run {
  readonly start: number;
  readonly end: number;
}

/** Finds the members that code refers to, without decoding it. Fields are numbered on from the last method. */
export class References {
  readonly count: number;
  readonly #pools: Pools;
  readonly #firstField: number;
  readonly #runs = new Map<MemberKind, Map<string, Run[]>>();
  readonly #matches = new WeakMap<MemberQuery, Set<number>>();

  constructor(pools: Pools) {
    this.#pools = pools;
    this.#firstField = pools.header.methods.count;
    this.count = this.#firstField + pools.header.fields.count;
  }

  /** Where each class's members are. A sound file sorts them by class, so that each has one run. */
  runsByOwner(kind: MemberKind): ReadonlyMap<string, readonly Run[]> {
    return memoized(this.#runs, kind, () => {
      const runs = new Map<string, Run[]>();
      const { file, count, offset, itemBytes } = this.#pools.members(kind);
      for (let start = 0, end = 0; start < count; start = end) {
        const type = file.u16(offset + start * itemBytes);
        while (end < count && file.u16(offset + end * itemBytes) === type) end++;
        const owner = this.#pools.className(type);
        if (!runs.get(owner)?.push({ start, end })) runs.set(owner, [{ start, end }]);
      }
      return runs;
    });
  }

  matching(query: MemberQuery): ReadonlySet<number> {
    return memoized(this.#matches, query, () => {
      const { kind } = query;
      const matches = new Set<number>();
      for (const owner of query.owners) {
        for (const { start, end } of this.runsByOwner(kind).get(owner) ?? []) {
          for (let index = start; index < end; index++) {
            const fits = (): boolean =>
              query.accepts(owner, this.#pools.nameOf(kind, index)) &&
              (query.fits?.(this.#pools.member(kind, index)) ?? true);
            if (matchesOrIsDamaged(fits)) matches.add(this.#numberOf(kind, index));
          }
        }
      }
      return matches;
    });
  }

  /** Visits each reference in the `code_item` at this offset. */
  scan(code: number, visit: (reference: number) => void): void {
    const pools = this.#pools;
    const { file } = pools;
    const { bytes } = file;
    let work: WorkLimit | undefined;
    for (let at = startOfCode(code), end = endOfCode(file, code); at < end; at += lengthAt(file, at, end)) {
      const opcode = bytes[at] as number;
      if (opcode < OP.instanceGet || (opcode >= OP.unary && opcode < OP.invokePolymorphic)) continue;
      const index = file.u16(at + 2);
      if (opcode < OP.invokeCustom) visit(this.#numberOf(opcode < OP.invoke ? "field" : "method", index));
      else if (opcode === OP.constMethodHandle) this.#visitHandles([pools.methodHandle(index)], visit);
      else if (opcode !== OP.constMethodType) {
        work ??= new WorkLimit(file, end - code);
        this.#visitHandles(readCallSite(pools, index, work), visit);
      }
    }
  }

  #visitHandles(values: readonly EncodedValue[], visit: (reference: number) => void): void {
    for (const value of values) {
      if (isKind(value, "handle")) visit(this.#numberOf(value.dispatch === "field" ? "field" : "method", value.index));
    }
  }

  #numberOf(kind: MemberKind, index: number): number {
    this.#pools.members(kind).offsetOf(index);
    return kind === "field" ? this.#firstField + index : index;
  }
}
