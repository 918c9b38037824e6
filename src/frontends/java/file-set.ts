import { memoized } from "../../platform/memoize.js";
import { mayMention } from "./file-search.js";
import type { FileView } from "./file-view.js";
import { NameFilter } from "./name-filter.js";
import { packageOf, type Reread, SourceFile } from "./source-file.js";

/** Each file that is added or edited is tested for this many names at most. */
const MAX_REMEMBERED_NAMES = 4000;
const FEW_FILES = 20;

interface Holders {
  readonly hash: number;
  readonly files: Set<SourceFile>;
}

/** The workspace's files, and which text of each is in view. It calls back when declarations may have changed. */
export class FileSet {
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byPackage = new Map<string, Set<SourceFile>>();
  #byName = new Map<string, Holders>();
  /** Files whose view is not their text: edited since, or last seen repaired. */
  readonly #stale = new Set<SourceFile>();
  /** Edited files, whose names are not read again while they have the focus. */
  readonly #unscanned = new Set<SourceFile>();

  constructor(private readonly onInterfaceChange: () => void) {}

  get(path: string): SourceFile | undefined {
    return this.#byPath.get(path);
  }

  all(): Iterable<SourceFile> {
    return this.#byPath.values();
  }

  inPackage(name: string): Iterable<SourceFile> | undefined {
    return this.#byPackage.get(name);
  }

  /** The files that may hold this identifier, in no fixed order. */
  mentioning(name: string): ReadonlySet<SourceFile> {
    if (this.#byName.size > MAX_REMEMBERED_NAMES) this.#byName.clear();
    return memoized(this.#byName, name, () => ({
      hash: NameFilter.hashOf(name),
      files: new Set(mayMention(this.all(), name)),
    })).files;
  }

  set(path: string, text: string, reread?: Reread): void {
    const known = this.#byPath.get(path);
    // The text that a file had on disk is gone by the time that it is set from there again.
    const isComparable =
      known && (!reread || known.hasView) && known.packageName === packageOf(text) && !known.hasDrifted;
    if (!isComparable) {
      this.remove(path);
      this.#add(new SourceFile(path, text, reread));
    } else if (known.edit(text, reread)) {
      this.#stale.add(known);
      if (!this.#unscanned.has(known)) this.#index(known);
      this.#unscanned.add(known);
    }
  }

  remove(path: string): void {
    const file = this.#byPath.get(path);
    if (!file) return;
    this.#byPath.delete(path);
    this.#forgetNamesIfCheaper();
    const siblings = this.#byPackage.get(file.packageName);
    siblings?.delete(file);
    if (siblings?.size === 0) this.#byPackage.delete(file.packageName);
    for (const { files } of this.#byName.values()) files.delete(file);
    this.#stale.delete(file);
    this.#unscanned.delete(file);
    this.onInterfaceChange();
  }

  /** Brings every view up to date. `focus` is shown as `view` instead, until the next call. */
  refresh(focus: SourceFile, view?: FileView): void {
    const replaced = view && focus;
    if (replaced) this.#stale.add(replaced);
    for (const file of this.#stale) {
      if (file.show(file === replaced && view ? view : file.view.withText(file.text))) this.onInterfaceChange();
      if (file !== replaced) this.#stale.delete(file);
    }
    for (const file of this.#unscanned) {
      if (file === focus) continue;
      file.scan();
      this.#index(file);
      this.#unscanned.delete(file);
    }
  }

  /** Lets go of every text that can be read again, and of all that was made from any. */
  release(): void {
    for (const file of this.all()) if (!this.#unscanned.has(file)) file.release();
    this.onInterfaceChange();
  }

  #add(file: SourceFile): void {
    this.#byPath.set(file.path, file);
    memoized(this.#byPackage, file.packageName, () => new Set()).add(file);
    this.#index(file);
    this.onInterfaceChange();
  }

  /** Among few files, a name is quicker to look for again than to keep up to date. */
  #forgetNamesIfCheaper(): void {
    if (this.#byPath.size < FEW_FILES) this.#byName = new Map();
  }

  #index(file: SourceFile): void {
    for (const { hash, files } of this.#byName.values()) {
      if (file.mayHold(hash)) files.add(file);
      else files.delete(file);
    }
  }
}
