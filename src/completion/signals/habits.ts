import { mentionsOf, nearestMatches } from "../../frontends/java/file-search.js";
import type { SourceFile } from "../../frontends/java/source-file.js";
import { HOLE_NAME } from "../../frontends/java/syntax.js";
import { simpleName } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import type { Situation } from "../situation.js";

/** How much text is read on each side of the cursor, and from the start of each other file. */
const WINDOW = 12_000;
const OTHER_FILES = { count: 8, length: 40_000 };
const CALL = /(?:\.\s*|\bnew )([\w$]+)\s*\(/g;

interface WrittenCall {
  readonly name: string;
  /** The statement up to the dot. */
  readonly lead: string;
}

type Calls = readonly RegExpExecArray[];

/** The calls of the nearest files that name a class, by its name. */
const neighbours = new WeakMap<object, Map<string, Calls[]>>();

/**
 * Signals, by a method's name, of what the rest of the file and the files near it tend to call. People repeat
 * themselves, as when `decrypt` mirrors `encrypt`. Only calls whose names are among `offered` count.
 */
export function habitSignals(situation: Situation, offered: ReadonlySet<string>): Map<string, Set<string>> {
  const { view, nameStart } = situation.cursor.repair;
  const written = (matches: Calls): WrittenCall[] =>
    matches.flatMap(({ 1: name = "", index, input }) =>
      offered.has(name) || name === HOLE_NAME ? [{ name, lead: leadOf(input, index) }] : [],
    );
  const here = written([...view.text.slice(Math.max(0, nameStart - WINDOW), nameStart + WINDOW).matchAll(CALL)]);
  const own = here.findIndex(({ name }) => name === HOLE_NAME);
  const ownLead = here[own]?.lead ?? "";
  const signals = new Map<string, Set<string>>();

  const compare = (place: string, calls: readonly WrittenCall[]): void => {
    for (const [index, { name, lead }] of calls.entries()) {
      const agreesAt = (distance: number): boolean =>
        here[own + distance] !== undefined && calls[index + distance]?.name === here[own + distance]?.name;
      const found = memoized(signals, name, () => new Set());
      found.add(found.has(`${place}:calls it`) ? `${place}:calls it again` : `${place}:calls it`);
      if (receiverOf(lead) === receiverOf(ownLead)) found.add(`${place}:same receiver`);
      if (lead === ownLead && lead !== receiverOf(lead)) found.add(`${place}:same statement`);
      if (agreesAt(-1)) found.add(agreesAt(-2) ? `${place}:after the same two` : `${place}:after the same`);
      if (agreesAt(-1) && agreesAt(-2) && agreesAt(-3)) found.add(`${place}:after the same three`);
      if (agreesAt(-1) && agreesAt(1)) found.add(`${place}:between the same`);
    }
  };
  compare("file", here);
  for (const calls of callsNearby(situation)) compare("project", written(calls));
  return signals;
}

function leadOf(text: string, dot: number): string {
  let start = dot;
  while (start > 0 && start > dot - 80 && !";{}\n".includes(text.charAt(start - 1))) start--;
  return text.slice(start, dot).trim();
}

const receiverOf = (lead: string): string => lead.slice(lead.search(/(?<![\w$])[\w$]*\)?$/));

function callsNearby({ sources, cursor: { file, receiver } }: Situation): Calls[] {
  if (!receiver) return [];
  const name = simpleName(receiver.name);
  const byName = memoized(neighbours, sources.surroundings, () => new Map<string, Calls[]>());
  return memoized(byName, name, () => {
    const others = sources.filesMentioning(name).filter((other) => other !== file);
    return nearestMatches(others, file, mentionsOf(name), OTHER_FILES.count).map(callsIn);
  });
}

function callsIn(file: SourceFile): Calls {
  return [...file.text.slice(0, OTHER_FILES.length).matchAll(CALL)];
}
