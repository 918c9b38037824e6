import type { Engine } from "../completion/engine.js";
import { loadFile } from "../node/create-engine.js";
import { canonicalPath, selfAndAncestors } from "../node/files.js";
import { isAnalysed, rereadSource, walkFiles } from "../node/source-files.js";
import type { DiskWatcher } from "./disk-watcher.js";
import type { Guard } from "./guard.js";
import { fitHeapTo } from "./runtime.js";

/** Enough for the crypto code of most projects. Beyond it, a file is parsed when a request first needs it. */
const WARM_UP_MILLISECONDS = 6000;
const REPEAT_MILLISECONDS = 2500;
const MAX_ROUNDS = 30;

/** Keeps the engine's files equal to those of the workspace's folders, with open buffers in place of their files. */
export class Workspace {
  readonly folders = new Set<string>();
  /** If set, it is kept on the folders that are indexed. */
  watcher: DiskWatcher | undefined;
  /** From each file's canonical path, by which the engine knows it, to its path under a folder. */
  readonly #onDisk = new Map<string, string>();
  /** Canonical paths. */
  readonly #open = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly guard: Guard,
  ) {}

  setBuffer(path: string, text: string): void {
    this.#open.add(path);
    try {
      this.engine.setFile(path, text);
    } catch (error) {
      // The offsets of later requests would not fit the text that the engine had before.
      this.engine.removeFile(path);
      throw error;
    }
  }

  closeBuffer(path: string): void {
    this.#open.delete(path);
    this.#restore(path);
  }

  /** The name by which a folder holds an indexed file, which differs where a link leads to it. */
  pathInFolder(path: string): string | undefined {
    return this.#onDisk.get(path);
  }

  /** Reads again whatever is at or under these paths. Yields often, the share of the work that is done. */
  *refresh(paths: ReadonlySet<string>): Generator<number> {
    const onTheWay = new Set([...paths].flatMap(selfAndAncestors));
    const isStale = (path: string): boolean => selfAndAncestors(path).some((folder) => paths.has(folder));
    const isWanted = (path: string): boolean => onTheWay.has(path) || isStale(path);

    for (const _ of this.watcher?.forget(isStale) ?? []) yield 0;
    const onFolder = (folder: string): void => this.watcher?.watch(folder, this.folders.has(folder));

    const found = new Set<string>();
    for (const folder of this.folders) {
      for (const files of walkFiles(folder, { accepts: isAnalysed, isWanted, onFolder })) {
        for (const file of files) found.add(file);
        yield 0;
      }
    }
    for (const [path, file] of this.#onDisk) {
      if (!found.has(file) && isStale(file)) {
        this.#onDisk.delete(path);
        this.#restore(path);
      }
      yield 0;
    }
    fitHeapTo(Math.max(found.size, this.#onDisk.size));
    let done = 0;
    for (const file of found) {
      const path = canonicalPath(file);
      this.#onDisk.set(path, file);
      this.#restore(path);
      yield ++done / found.size;
    }
  }

  /** Prepares files until the budget is spent, so that the first requests find the engine warm. */
  *warmUp(): Generator<void> {
    const start = performance.now();
    const paths = new Set([...this.#open, ...this.#onDisk.keys()]);
    // JavaScript runs several times slower until it has run often, so a small project is gone over more than once.
    for (let round = 0; round < MAX_ROUNDS && performance.now() - start < REPEAT_MILLISECONDS; round++) {
      if (this.folders.size === 0) yield* this.#guarded("rehearse", this.engine.rehearse());
      for (const path of paths) {
        if (performance.now() - start > WARM_UP_MILLISECONDS) return;
        yield* this.prepare(path);
      }
    }
  }

  prepare(path: string): Generator<void> {
    return this.#guarded(`prepare ${path}`, this.engine.prepare(path));
  }

  *#guarded(task: string, steps: Iterator<void>): Generator<void> {
    do yield;
    while (this.guard(task, () => steps.next().done) === false);
  }

  /** Makes the engine's copy that of the disk, unless a buffer stands in for it. */
  #restore(path: string): void {
    if (this.#open.has(path)) return;
    this.guard(`index ${path}`, () => {
      const problem = this.#onDisk.has(path) ? loadFile(this.engine, path, rereadSource) : this.engine.removeFile(path);
      if (problem) throw problem;
    });
  }
}
