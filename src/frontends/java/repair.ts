import { FileView } from "./file-view.js";
import { type Fragment, isUnclosed, outlineOfSource } from "./outline.js";
import type { JavaParser } from "./parser.js";
import { HOLE_NAME, type SyntaxNode } from "./syntax.js";
import { cursorAt } from "./text/cursor.js";
import { firstEndingAfter } from "./text/lexer.js";
import { type Draft, mendedTail } from "./text/mender.js";
import { Source } from "./text/source.js";

export interface Repair {
  /** Unchanged before `nameStart`, where it has a call of `HOLE_NAME`. Surviving text keeps its line. */
  readonly view: FileView;
  readonly fragmentIndex: number;
  /** The name under the cursor in the original text, which may be empty. */
  readonly nameStart: number;
  readonly nameEnd: number;
  /** From `nameStart` to the cursor. */
  readonly prefix: string;
  /** Whether a `(` follows the name on its line. */
  readonly hasArguments: boolean;
}

/** Turns a buffer whose cursor is after `expression.` into one that parses, with a placeholder call at the cursor. */
export function repairAtCursor(parser: JavaParser, text: string, offset: number): Repair | undefined {
  const source = new Source(text);
  const cursor = cursorAt(source, offset);
  if (!cursor) return undefined;
  const { nameStart, nameEnd, hasArguments } = cursor;
  const original = outlineOfSource(source);
  const { fragments } = original;
  const dot = source.token(cursor.before).start;
  const fragmentIndex = firstEndingAfter(fragments, dot);
  const fragment = fragments[fragmentIndex];
  if (!fragment || fragment.start > dot) return undefined;

  const from = firstEndingAfter(source.tokens, fragment.start);
  const to = firstEndingAfter(source.tokens, fragment.end);
  // A name that the outline gave to the next member is that member's first word.
  if (cursor.after > to) return undefined;
  const draft: Draft = { source, kind: fragment.kind, from, to, cursor };
  const code = bestAttempt(parser, draft, text.slice(fragment.start, nameStart));

  const end = Math.max(fragment.end, nameEnd);
  const lacksSemicolon = fragment.kind === "initializer" && source.kind(to) !== ";" && source.kind(to) !== ",";
  const repaired = text.slice(0, fragment.start) + code + (lacksSemicolon ? ";" : "") + text.slice(end);
  const growth = repaired.length - text.length;
  const moved = fragments.map((other, index): Fragment => {
    if (index === fragmentIndex) return { ...other, end: other.start + code.length };
    return index < fragmentIndex ? other : { ...other, start: other.start + growth, end: other.end + growth };
  });
  const prefix = text.slice(nameStart, offset);
  const outline = { ...original, fragments: moved, isUnclosed: original.isUnclosed && isUnclosed(source, from, to) };
  return { view: new FileView(repaired, outline), fragmentIndex, nameStart, nameEnd, prefix, hasArguments };
}

/** The first attempt that parses cleanly, or else the one with the hole best placed and then the fewest errors. */
function bestAttempt(parser: JavaParser, draft: Draft, head: string): string {
  let best = { code: "", placement: Number.POSITIVE_INFINITY, errors: 0 };
  for (const tail of attempts(draft)) {
    const code = head + HOLE_NAME + tail;
    const { root, errors } = parser.parseFragment(draft.kind, code);
    const placement = misplacement(root, head.length);
    if (placement === 0 && errors === 0) return code;
    if (placement < best.placement || (placement === best.placement && errors < best.errors)) {
      best = { code, placement, errors };
    }
  }
  return best.code;
}

/** What might follow the hole's name, from the attempt that keeps the most to the one that keeps nothing. */
function* attempts(draft: Draft): Generator<string> {
  const { source, to, cursor } = draft;
  const { after, nameEnd, hasArguments } = cursor;
  yield mendedTail(draft, () => true);
  // Valid code whose layout misled the mender needs nothing but the call.
  const untouched = source.text.slice(nameEnd, Math.max(nameEnd, source.token(to - 1).end));
  yield hasArguments ? untouched : `()${untouched}`;

  const afterCall = hasArguments ? Math.max(after, source.token(after).partner) + 1 : after;
  for (const end of [lineEnd(draft, afterCall), blockEnd(draft, afterCall)]) {
    yield mendedTail(draft, (index) => {
      if (index < afterCall || index >= end) return true;
      const { partner } = source.token(index);
      return partner >= 0 && (partner < afterCall || partner >= end);
    });
  }
  yield mendedTail(draft, (index) => index < afterCall);
  if (hasArguments) yield mendedTail(draft, () => false);
}

function lineEnd({ source, to }: Draft, start: number): number {
  let index = start;
  while (index < to && !source.token(index).startsLine) index++;
  return index;
}

function blockEnd({ source, to }: Draft, start: number): number {
  let index = start;
  while (index < to && !(source.kind(index) === "}" && source.token(index).partner < start)) index++;
  return index;
}

/** 0 for a call on a receiver, 1 for such a call within an error, and 2 if the hole is no call at all. */
function misplacement(root: SyntaxNode, holeStart: number): number {
  let isInError = false;
  let [call, hole] = [root, root];
  for (let node: SyntaxNode | undefined = root; node; ) {
    [call, hole] = [hole, node];
    isInError ||= node.type === "ERROR";
    node = node.children.find(({ start, end }) => start <= holeStart && holeStart < end);
  }

  if (hole.fieldName !== "name" || call.type !== "method_invocation" || !call.field("object")) return 2;
  return Number(isInError || call.child("ERROR") !== undefined);
}
