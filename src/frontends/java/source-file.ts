import type { Location } from "../../ir/instructions.js";
import { stored } from "../../platform/memoize.js";
import type { TextQuery } from "./file-search.js";
import { FileView } from "./file-view.js";
import { NameFilter } from "./name-filter.js";

const TRIVIA = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
const PACKAGE = /package\s+([^;{]*);/y;

/** Gives the text that a file has in storage. */
export type Reread = (path: string) => string;

/** One file of the workspace. Making it takes one scan, and no parsing. */
export class SourceFile {
  /** Its name without folders or extension. */
  readonly stem: string;
  readonly packageName: string;
  /** Absent while the file is only in storage. */
  #text: string | undefined;
  #reread: Reread | undefined;
  /** Absent from an edit until the next scan. */
  #names: NameFilter | undefined;
  #view: FileView | undefined;
  #answers: Map<string, boolean> | undefined;

  /** With `reread`, the text is not held until the file is parsed. */
  constructor(
    readonly path: string,
    text: string,
    reread?: Reread,
  ) {
    this.stem = /([^/\\]*?)(?:\.java)?$/.exec(path)?.[1] ?? "";
    this.packageName = packageOf(text);
    this.#text = reread ? undefined : text;
    this.#reread = reread;
    this.#names = new NameFilter(text);
  }

  get text(): string {
    return this.#text ?? this.#reread?.(this.path) ?? "";
  }

  /** Whether it was set with no way to read it again, as an editor's buffer is. */
  get isHeld(): boolean {
    return this.#reread === undefined;
  }

  get hasView(): boolean {
    return this.#view !== undefined;
  }

  /** Whether storage has changed since the scan, so that searches may have missed what the text now holds. */
  get hasDrifted(): boolean {
    return !this.isHeld && this.#names !== undefined && this.#names.digest !== new NameFilter(this.text).digest;
  }

  get view(): FileView {
    this.#text ??= this.text;
    this.#view ??= new FileView(this.#text);
    return this.#view;
  }

  /** Whether the text may hold the identifier that has this hash. */
  mayHold(hash: number): boolean {
    return this.#names?.mayHold(hash) ?? true;
  }

  /** The answer is kept until the text changes. */
  matches({ key, matches }: TextQuery): boolean {
    this.#answers ??= new Map();
    return this.#answers.get(key) ?? stored(this.#answers, key, matches(this.text));
  }

  /** Returns whether the text is new. The view keeps the old one until `show`, so that the two can be compared. */
  edit(text: string, reread: Reread | undefined): boolean {
    // A kept answer may come from a text that storage had only for a while.
    const isNew = this.#reread !== undefined || text !== this.#text;
    if (isNew) {
      this.#view = this.view;
      this.#text = text;
      this.#names = this.#answers = undefined;
    }
    this.#reread = reread;
    return isNew;
  }

  scan(): void {
    this.#names = new NameFilter(this.text);
  }

  release(): void {
    this.#view = this.#answers = undefined;
    if (this.#reread) this.#text = undefined;
  }

  /** Returns whether what other code depends on has changed. */
  show(view: FileView): boolean {
    const isSame = view.hasSameInterface(this.view);
    this.#view = view;
    return !isSame;
  }

  locate(skeletonStart: number | undefined, position: number): Location {
    const offset = (this.view.fragmentAt(skeletonStart)?.start ?? 0) + position;
    return { path: this.path, offset, line: this.view.lineAt(offset) };
  }
}

export function packageOf(text: string): string {
  let start = 0;
  for (TRIVIA.lastIndex = 0; TRIVIA.test(text); ) start = TRIVIA.lastIndex;
  PACKAGE.lastIndex = start;
  // Joined anew, since a slice of the text would keep all of it alive.
  return (PACKAGE.exec(text)?.[1]?.match(/\S/g) ?? []).join("");
}
