import type { Location } from "../../ir/instructions.js";
import { stored } from "../../platform/memoize.js";
import type { TextQuery } from "./file-search.js";
import { NameFilter } from "./name-filter.js";
import { type Fragment, type Outline, outlineOf } from "./outline.js";

const TRIVIA = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
const LINE_BREAK = /\r\n?|\n/g;
const PACKAGE = /package\s+([^;{]*);/y;
/** What no constant expression holds: a call, `new`, or an array's braces. */
const NOT_CONSTANT = /^(?:new\b|\{)|[\w$]\(/;
const STRING_LITERAL = /"[^"\n]*"/g;

export const mayBeConstant = (initializer: string): boolean =>
  !NOT_CONSTANT.test(initializer.replace(STRING_LITERAL, '""'));

/** The text of a file as the analysis reads it, which for the file with the cursor is the repaired text. */
export class FileView {
  static #count = 0;
  readonly serial = FileView.#count++;

  #lineStarts: number[] | undefined;
  #byStandIn: Map<number, Fragment> | undefined;
  #constants: string | undefined;

  constructor(
    readonly text: string,
    readonly outline: Outline = outlineOf(text),
  ) {}

  withText(text: string): FileView {
    return text === this.text ? this : new FileView(text);
  }

  /** The fragment that stands at this offset of the skeleton. */
  fragmentAt(skeletonStart: number | undefined): Fragment | undefined {
    this.#byStandIn ??= new Map(this.outline.fragments.map((fragment) => [fragment.skeletonStart, fragment]));
    return this.#byStandIn.get(skeletonStart ?? -1);
  }

  textOf(fragment: Fragment | undefined): string {
    return fragment ? this.text.slice(fragment.start, fragment.end) : "";
  }

  /** Whether code that was lowered against the other view is still right against this one. */
  hasSameInterface(other: FileView): boolean {
    return (
      this.outline.skeleton === other.outline.skeleton && this.#constantInitializers === other.#constantInitializers
    );
  }

  lineAt(offset: number): number {
    const starts = this.lineStarts;
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  get lineStarts(): readonly number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (LINE_BREAK.lastIndex = 0; LINE_BREAK.test(this.text); ) this.#lineStarts.push(LINE_BREAK.lastIndex);
    }

    return this.#lineStarts;
  }

  get #constantInitializers(): string {
    this.#constants ??= this.outline.fragments
      .filter(({ kind }) => kind === "initializer")
      .map((fragment) => this.textOf(fragment))
      .map((initializer) => (mayBeConstant(initializer) ? initializer : ""))
      .join("\0");
    return this.#constants;
  }
}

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

  get hasView(): boolean {
    return this.#view !== undefined;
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
    // Storage may have changed between the scan and a later reading.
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
