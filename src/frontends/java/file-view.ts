import { type Fragment, type Outline, outlineOf, withResized } from "./outline.js";

const LINE_BREAK = /\r\n?|\n/g;
/** What no constant expression holds: a call, `new`, or an array's braces. */
const NOT_CONSTANT = /^(?:new\b|\{)|[\w$]\(/;
const STRING_LITERAL = /"[^"\n]*"/g;

export const mayBeConstant = (initializer: string): boolean =>
  !NOT_CONSTANT.test(initializer.replace(STRING_LITERAL, '""'));

/** All that a view differs in from another, which has no edit of its own. */
interface BlockEdit {
  readonly base: FileView;
  readonly skeletonStart: number;
  readonly code: string;
}

/** The text of a file as the analysis reads it, which for the file with the cursor is the repaired text. */
export class FileView {
  static #count = 0;
  readonly serial = FileView.#count++;
  readonly memo = new Map<unknown, unknown>();
  #lineStarts: number[] | undefined;
  #byStandIn: Map<number, Fragment> | undefined;
  #constants: string | undefined;

  constructor(
    readonly text: string,
    readonly outline: Outline = outlineOf(text),
    private readonly edit?: BlockEdit,
  ) {}

  /** The view with other code in one fragment. For a block, nothing else of the file is copied or read again. */
  withCode(fragmentIndex: number, code: string): FileView {
    const { kind, skeletonStart } = this.outline.fragments[fragmentIndex] as Fragment;
    const isRestShared = !this.edit || this.edit.skeletonStart === skeletonStart;
    const base = isRestShared ? this.base : new FileView(this.text, this.outline);
    const { start, end } = base.outline.fragments[fragmentIndex] as Fragment;
    return new FileView(
      base.text.slice(0, start) + code + base.text.slice(end),
      withResized(base.outline, fragmentIndex, code.length - (end - start)),
      kind === "block" ? { base, skeletonStart, code } : undefined,
    );
  }

  get base(): FileView {
    return this.edit?.base ?? this;
  }

  /** Where in the skeleton the block stands in which it differs from its base. */
  get editedAt(): number | undefined {
    return this.edit?.skeletonStart;
  }

  /** The earliest view that is known to have the same code at this offset of the skeleton. */
  originOf(skeletonStart: number | undefined): FileView {
    return skeletonStart === this.editedAt ? this : this.base;
  }

  withText(text: string): FileView {
    return text === this.text ? this : new FileView(text);
  }

  /** The fragment that stands at this offset of the skeleton. */
  fragmentAt(skeletonStart: number | undefined): Fragment | undefined {
    this.#byStandIn ??= new Map(this.outline.fragments.map((fragment) => [fragment.skeletonStart, fragment]));
    return this.#byStandIn.get(skeletonStart ?? -1);
  }

  codeAt(skeletonStart: number | undefined): string {
    const { edit } = this;
    if (edit) return skeletonStart === edit.skeletonStart ? edit.code : edit.base.codeAt(skeletonStart);
    const fragment = this.fragmentAt(skeletonStart);
    return fragment ? this.text.slice(fragment.start, fragment.end) : "";
  }

  /** Whether code that was lowered against the other view is still right against this one. */
  hasSameInterface(other: FileView): boolean {
    return (
      this.outline.skeleton === other.outline.skeleton &&
      this.base.#constantInitializers === other.base.#constantInitializers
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
      .map(({ start, end }) => this.text.slice(start, end))
      .map((initializer) => (mayBeConstant(initializer) ? initializer : ""))
      .join("\0");
    return this.#constants;
  }
}
