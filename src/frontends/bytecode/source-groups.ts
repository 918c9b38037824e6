import { byNearnessTo } from "../nearness.js";
import type { BinaryClass } from "./binary-class.js";
import { groupedBy } from "./grouping.js";

/** The classes that come from one source file, the outermost first. */
export interface SourceGroup {
  readonly path: string;
  readonly classes: readonly BinaryClass[];
}

/** Searches go file by file, as they do in source. */
export class SourceGroups {
  readonly #byClass = new Map<BinaryClass, SourceGroup>();
  #byName: Map<string, BinaryClass[]> | undefined;

  constructor(private readonly classes: readonly BinaryClass[]) {}

  of(declaration: BinaryClass): SourceGroup {
    return this.#byClass.get(declaration) ?? this.#create(declaration.fileName);
  }

  /** The groups of these classes, the nearest to `origin` first. */
  around(origin: BinaryClass, classes: readonly BinaryClass[]): SourceGroup[] {
    const groups = new Set(classes.map((declaration) => this.of(declaration)));
    return byNearnessTo(this.of(origin).path, [...groups], ({ path }) => path);
  }

  #create(name: string): SourceGroup {
    this.#byName ??= groupedBy(this.classes, ({ fileName }) => [fileName]);
    const group = { path: `${name.replaceAll(".", "/")}.java`, classes: this.#byName.get(name)?.sort(byName) ?? [] };
    for (const member of group.classes) this.#byClass.set(member, group);
    return group;
  }
}

const byName = (first: BinaryClass, second: BinaryClass): number =>
  first.name < second.name ? -1 : Number(first.name > second.name);
