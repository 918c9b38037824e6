import type { FileView } from "./file-view.js";
import type { Fragment } from "./outline.js";
import type { JavaParser } from "./parser.js";
import { type Repair, repairAtCursor } from "./repair.js";
import { firstEndingAfter } from "./text/lexer.js";
import { Source } from "./text/source.js";

const LONG_LINE = 500;
const LINE_END = /[\r\n]/g;

/**
 * The same as `repairAtCursor`, given an earlier view of the file. While a person types inside one body, only that
 * body is read, so the time does not grow with the file.
 */
export function repairSince(parser: JavaParser, known: FileView, text: string, offset: number): Repair | undefined {
  const fragmentIndex = firstEndingAfter(known.outline.fragments, offset);
  const fragment = known.outline.fragments[fragmentIndex];
  const end = (fragment?.end ?? 0) + text.length - known.text.length;
  const isOnlyChange =
    fragment?.kind === "block" &&
    !known.outline.isUnclosed &&
    fragment.start < offset &&
    offset < end &&
    text.slice(0, fragment.start + 1) === known.text.slice(0, fragment.start + 1) &&
    text.slice(end - 1) === known.text.slice(fragment.end - 1);
  if (!isOnlyChange) return repairAtCursor(parser, text, offset);

  const wrapper = wrapperOf(fragment, text);
  const shift = fragment.start - wrapper.before.length;
  const alone = repairAtCursor(
    parser,
    wrapper.before + text.slice(fragment.start, end) + wrapper.after,
    offset - shift,
  );
  const [body, ...others] = alone?.view.outline.fragments ?? [];
  // A body that seems to end elsewhere now may have taken in, or become, other members.
  if (
    !alone ||
    !body ||
    others.length > 0 ||
    alone.view.outline.isUnclosed ||
    alone.view.text.slice(body.end) !== wrapper.after
  ) {
    return repairAtCursor(parser, text, offset);
  }
  return {
    ...alone,
    view: known.withCode(fragmentIndex, alone.view.codeAt(body.skeletonStart)),
    fragmentIndex,
    nameStart: alone.nameStart + shift,
    nameEnd: alone.nameEnd + shift,
  };
}

/** A class around a body, with the layout that tells where the body ends if its braces do not balance. */
function wrapperOf({ start, owner }: Fragment, text: string): { before: string; after: string } {
  const [outer, inner] = [owner.classIndent, owner.indent].map((width) => " ".repeat(Math.max(0, width)));
  const line =
    text
      .slice(Math.max(0, start - LONG_LINE), start)
      .split(LINE_END)
      .at(-1) ?? "";
  const own = line.slice(0, line.length - line.trimStart().length);
  return { before: `${outer}class ${owner.className || "A"}{\n${inner}void a(\n${own})`, after: `\n${outer}}` };
}

/** The text around the cursor, from a place before it that is known to be outside any comment or literal. */
export function nearCursor(known: FileView, text: string, offset: number): { source: Source; shift: number } {
  const start = known.outline.fragments.findLast((fragment) => fragment.start < offset)?.start ?? 0;
  const shift = text.slice(0, start + 1) === known.text.slice(0, start + 1) ? start : 0;
  LINE_END.lastIndex = offset;
  return { source: new Source(text.slice(shift, LINE_END.test(text) ? LINE_END.lastIndex : undefined)), shift };
}
