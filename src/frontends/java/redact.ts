import { firstEndingAfter, kinds, type Span } from "./text/lexer.js";
import { Lines } from "./text/lines.js";
import type { Source } from "./text/source.js";

/** Key sizes and iteration counts lie below this. A larger number could be a seed or a piece of a key. */
const LARGEST_SHOWN_NUMBER = 1_000_000;
const MAX_LINE_LENGTH = 160;
export const MASK = "…";
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const BEFORE_ARRAY = kinds("] = ( default");
const ASSIGNMENT_PARTS = kinds("+ - * / % & | ^ < >");
const OPENERS = kinds("( [ {");
const CLOSERS = kinds(") ] }");

/** Which literals may be shown. Whatever it says, comments, characters, large numbers and those of arrays never are. */
export interface Allowance {
  /** It is given a string with its escapes as written. */
  keepsString(value: string): boolean;
  keepsNumber(source: Source, index: number): boolean;
}

/** A line as it is shown, with the part that stands for a span of the source. */
export interface MarkedLine {
  readonly text: string;
  readonly markStart: number;
  readonly markEnd: number;
}

/** A file's lines, counted from 1, with nothing in them that could be a secret. */
export class RedactedFile {
  readonly lines: Lines;
  readonly #isArrayContent: readonly boolean[];

  constructor(
    readonly source: Source,
    private readonly allowance: Allowance,
  ) {
    this.lines = new Lines(source.text);
    this.#isArrayContent = arrayContents(source);
  }

  /** A token's text, or its mask. */
  spelling(index: number): string {
    return this.#maskOf(index) ?? this.source.spelling(index);
  }

  /** Without its indentation. A long line is cut so that the start of the marked span stays in view. */
  line(lineNumber: number, marked: Span = { start: 0, end: 0 }): MarkedLine {
    const { source } = this;
    const line = this.lines.span(lineNumber) ?? { start: 0, end: 0 };
    let text = "";
    let markStart: number | undefined;
    let markEnd = 0;
    for (let index = firstEndingAfter(source.tokens, line.start); index < source.tokens.length; index++) {
      const { start, end } = source.token(index);
      if (start >= line.end) break;
      if (text !== "" && source.followsSpace(index)) text += " ";
      const piece = this.#maskOf(index) ?? source.text.slice(Math.max(start, line.start), Math.min(end, line.end));
      const isMarked = start < marked.end && marked.start < end;
      if (isMarked) markStart ??= text.length;
      text = text === "" ? piece.replace(INVISIBLE, "").trimStart() : text + piece.replace(INVISIBLE, "");
      if (isMarked) markEnd = text.length;
    }
    return cut({ text: text.trimEnd(), markStart: markStart ?? 0, markEnd });
  }

  #maskOf(index: number): string | undefined {
    const spelling = this.source.spelling(index);
    switch (this.source.kind(index)) {
      case "string": {
        const value = spelling.startsWith('"""') ? spelling.slice(3, -3).trim() : spelling.slice(1, -1);
        return this.allowance.keepsString(value) ? undefined : `"${MASK}"`;
      }
      case "character":
      case "unterminated":
        return spelling.charAt(0) + MASK + spelling.charAt(0);
      case "number": {
        const isSmall = !this.#isArrayContent[index] && numericValue(spelling) <= LARGEST_SHOWN_NUMBER;
        return isSmall && this.allowance.keepsNumber(this.source, index) ? undefined : MASK;
      }
      default:
        return undefined;
    }
  }
}

/** For each token, whether it lies in an array's initializer or in a value that is stored into an element. */
function arrayContents(source: Source): boolean[] {
  let depth = 0;
  let contentDepth: number | undefined;
  return source.tokens.map(({ kind }, index) => {
    if (OPENERS.has(kind)) depth++;
    else if (CLOSERS.has(kind)) depth--;
    if (contentDepth === undefined) {
      const startsArray = kind === "{" && BEFORE_ARRAY.has(source.kind(index - 1));
      if (startsArray || storesIntoElement(source, index)) contentDepth = depth;
    } else if (depth < contentDepth || (kind === ";" && depth === contentDepth)) {
      contentDepth = undefined;
    }
    return contentDepth !== undefined;
  });
}

function storesIntoElement(source: Source, index: number): boolean {
  const kind = source.kind(index);
  if (kind !== "=" && !(kind === "<=" && source.kind(index - 1) === "<")) return false;
  let target = index - 1;
  while (ASSIGNMENT_PARTS.has(source.kind(target))) target--;
  const isComparison = target === index - 2 && source.kind(index - 1) === ">";
  // `byte key[] = …` declares an array, and stores no element.
  return !isComparison && source.kind(target) === "]" && source.kind(target - 1) !== "[";
}

/** NaN for a malformed or hexadecimal floating-point literal, which is then masked. */
function numericValue(literal: string): number {
  const digits = literal.replaceAll("_", "").replace(/^0x/i.test(literal) ? /l$/i : /[lfd]$/i, "");
  return Number(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
}

function cut({ text, markStart, markEnd }: MarkedLine): MarkedLine {
  if (text.length > MAX_LINE_LENGTH && markStart > MAX_LINE_LENGTH / 2) {
    const rest = MASK + text.slice(markStart - MAX_LINE_LENGTH / 4).replace(/^[\udc00-\udfff]/, "");
    const dropped = text.length - rest.length;
    return cut({ text: rest, markStart: markStart - dropped, markEnd: markEnd - dropped });
  }
  const isShort = text.length <= MAX_LINE_LENGTH;
  const shown = isShort ? text : text.slice(0, MAX_LINE_LENGTH - 1).replace(/[\ud800-\udbff]$/, "") + MASK;
  return { text: shown, markStart, markEnd: Math.min(markEnd, shown.length) };
}
