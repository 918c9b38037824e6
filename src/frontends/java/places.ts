import { firstEndingAfter, isWord, type Span } from "./text/lexer.js";
import type { Source } from "./text/source.js";

/** A receiver that means nothing, so that any place in code can be analysed as a call after a dot. */
export const MARKER = "$$$.";

/** A place other than after a dot where something can be suggested. */
export interface Place {
  readonly kind: "constructor" | "argument" | "string" | "statement";
  /** What the marker replaces. */
  readonly marked: Span;
  /** What a suggestion replaces in the original text, and the part of it that is before the cursor. */
  readonly start: number;
  readonly end: number;
  readonly prefix: string;
  /** What a suggestion must end with: the quote that a string lacks. */
  readonly closer: string;
}

/** `source` need reach no further than the end of the cursor's line. */
export function placeAt(source: Source, offset: number): Place | undefined {
  const { text } = source;
  const comment = source.comments[firstEndingAfter(source.comments, offset - 1)];
  if (comment && comment.start < offset && (offset < comment.end || !comment.isClosed)) return undefined;
  const touched = firstEndingAfter(source.tokens, offset - 1);
  const token = source.tokens[touched];
  const marked = (kind: Place["kind"], from: number, to: number, start: number, end: number, closer = ""): Place => ({
    kind,
    marked: { start: from, end: to },
    start,
    end,
    prefix: text.slice(start, offset),
    closer,
  });

  if (token && token.start < offset && text[token.start] === '"') {
    const isOpen = token.kind === "unterminated";
    if (!startsArgument(source, touched) || text.startsWith('"""', token.start) || (!isOpen && offset === token.end))
      return undefined;
    if (isOpen) return marked("string", token.start, offset, token.start + 1, offset, '"');
    return marked("string", token.start, token.end, token.start + 1, token.end - 1);
  }
  const next = firstEndingAfter(source.tokens, offset);
  const index = [touched, next].find(
    (at) => source.tokens[at] && source.token(at).start <= offset && isWord(text, source.token(at)),
  );
  if (index === undefined && (source.tokens[next]?.start ?? offset) < offset) return undefined;
  const { start, end } = index === undefined ? { start: offset, end: offset } : source.token(index);
  const before = (index ?? next) - 1;
  if (source.kind(before) === "new") return marked("constructor", source.token(before).start, end, start, end);
  if (startsArgument(source, before + 1)) return marked("argument", start, end, start, end);

  const isBlankLine =
    /(^|[\r\n])[ \t]*$/.test(text.slice(Math.max(0, offset - 200), offset)) &&
    /^[ \t]*([\r\n]|$)/.test(text.slice(offset, offset + 200));
  return isBlankLine && /^[;{}]$/.test(source.kind(before) ?? "")
    ? marked("statement", offset, offset, offset, offset)
    : undefined;
}

const startsArgument = (source: Source, index: number): boolean =>
  source.kind(index - 1) === "," || (source.kind(index - 1) === "(" && source.kind(index - 2) === "name");

/** The text of each argument of the call whose parenthesis is the first token after `offset`. */
export function argumentRanges(source: Source, offset: number): { start: number; end: number }[] {
  let open = firstEndingAfter(source.tokens, offset);
  while (open < source.tokens.length && source.kind(open) !== "(") open++;
  const close = source.tokens[open]?.partner ?? -1;
  const ranges: { start: number; end: number }[] = [];
  for (let [first, index] = [open + 1, open + 1]; index <= close && first < close; index++) {
    if (index < close && source.kind(index) !== ",") {
      index = Math.max(index, source.token(index).partner);
      continue;
    }
    ranges.push({ start: source.token(first).start, end: source.token(index - 1).end });
    first = index + 1;
  }
  return ranges;
}

/** Where the statement around this offset starts, and where it ends if a semicolon ends it. */
export function statementAround(
  source: Source,
  offset: number,
): { start: number; end: number | undefined } | undefined {
  const inside = firstEndingAfter(source.tokens, offset);
  let [first, last] = [inside, inside];
  while (first > 0 && !/^[;{}]$/.test(source.kind(first - 1) ?? "")) first--;
  while (last < source.tokens.length && !/^[;{}]$/.test(source.kind(last) ?? "")) last++;
  if (/^(else|case|default|catch|finally|while)$/.test(source.kind(first) ?? "")) return undefined;
  return { start: source.token(first).start, end: source.kind(last) === ";" ? source.token(last).end : undefined };
}
