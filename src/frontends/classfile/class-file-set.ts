import type { ClassSet, MemberQuery } from "../bytecode/compiled.js";
import { groupedBy } from "../bytecode/grouping.js";
import type { ClassFile } from "./class-file.js";

/** Class files, indexed by the classes that their constant pools name. */
export class ClassFileSet implements ClassSet {
  #users: ReadonlyMap<string, readonly ClassFile[]> | undefined;

  constructor(readonly classes: readonly ClassFile[]) {}

  referencedOwners(): Iterable<string> {
    return this.#index.keys();
  }

  classesUsing({ owners }: MemberQuery): Iterable<ClassFile> {
    const index = this.#index;
    const found = new Set<ClassFile>();
    for (const owner of owners) for (const file of index.get(owner) ?? []) found.add(file);
    return found;
  }

  get #index(): ReadonlyMap<string, readonly ClassFile[]> {
    this.#users ??= groupedBy(this.classes, ({ pool }) => pool.classNames());
    return this.#users;
  }
}
