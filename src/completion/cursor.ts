import type { JavaSources } from "../frontends/java/java-sources.js";
import type { JavaParser } from "../frontends/java/parser.js";
import { MARKER, type Place, placeAt } from "../frontends/java/places.js";
import type { Repair } from "../frontends/java/repair.js";
import { nearCursor, repairSince } from "../frontends/java/repair-member.js";
import type { SourceFile } from "../frontends/java/source-file.js";
import { cursorAt } from "../frontends/java/text/cursor.js";
import type { Body, Hole } from "../ir/instructions.js";
import { withNested } from "../ir/nesting.js";
import type { BufferState } from "../models/context.js";
import { isCryptoClass, mentionsCrypto } from "../platform/crypto-apis.js";
import type { ClassDeclaration } from "../platform/declarations.js";

/** A place in a buffer where crypto code may be suggested, with the code around it lowered. */
export interface Cursor extends Pick<Place, "start" | "end" | "prefix" | "closer"> {
  readonly kind: "member" | Place["kind"];
  readonly file: SourceFile;
  /** The buffer as it was given. `start` and `end` point into it. */
  readonly text: string;
  readonly repair: Repair;
  readonly body: Body;
  readonly hole: Hole;
  /** The crypto class before the dot, if the cursor is after one. */
  readonly receiver: ClassDeclaration | undefined;
  readonly state: BufferState;
}

/** Repairs `text`, puts it in the place of the file, and lowers the member around the offset. */
export function findCursor(
  sources: JavaSources,
  parser: JavaParser,
  file: SourceFile,
  text: string,
  offset: number,
): Cursor | undefined {
  const { source, shift } = nearCursor(file.view, text, offset);
  const isAfterDot = cursorAt(source, offset - shift) !== undefined;
  const place = isAfterDot ? undefined : placeAt(source, offset - shift);
  if (!isAfterDot && !(place && mentionsCrypto(text))) return undefined;
  const head = place && text.slice(0, shift + place.marked.start) + MARKER;
  const repair = head
    ? repairSince(parser, file.view, head + text.slice(shift + place.marked.end), head.length)
    : repairSince(parser, file.view, text, offset);
  if (!repair) return undefined;

  const member = sources.bodyAround(sources.focusOn(file, repair.view), repair.nameStart);
  // A `finally` block is lowered once for each way out, and its last copy is the one for normal completion.
  for (const body of member ? withNested(member).reverse() : []) {
    const hole = body.instructions.findLast((instruction) => instruction.op === "hole");
    if (!hole) continue;
    const found = { file, text, repair, body, hole, state: stateOf(repair, body, hole) };
    if (place) {
      const { kind, start, end, prefix, closer } = place;
      return { kind, start: shift + start, end: shift + end, prefix, closer, receiver: undefined, ...found };
    }
    const receiver = sources.types.declarationOf(hole.receiverType);
    if (receiver?.origin !== "platform" || !isCryptoClass(receiver.name)) return undefined;
    return {
      ...found,
      kind: "member",
      receiver,
      start: repair.nameStart,
      end: repair.nameEnd,
      prefix: repair.prefix,
      closer: "",
    };
  }
  return undefined;
}

function stateOf(repair: Repair, body: Body, hole: Hole): BufferState {
  if (repair.hasArguments) return "masked";
  const hasLaterCode = body.instructions.some(
    ({ op, position }) => position > hole.position && (op === "call" || op === "return" || op === "putField"),
  );
  return hasLaterCode ? "editing" : "typing";
}
