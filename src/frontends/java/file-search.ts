import { CONSTRUCTOR, type FieldDeclaration, type MethodDeclaration } from "../../platform/declarations.js";
import { simpleName } from "../../platform/java-type.js";
import { byNearnessTo } from "../nearness.js";
import { mentions, NameFilter } from "./name-filter.js";
import type { SourceFile } from "./source-file.js";

/** A test of source text, and a name that any text which passes it must hold. */
export interface TextQuery {
  readonly name: string;
  /** Differs between any two tests that can disagree. */
  readonly key: string;
  matches(text: string): boolean;
}

/** How much of the text beside a name is read to tell how it is used. */
const WINDOW = 200;
const BEFORE_CALL = new Set(["new", "return", "throw", "else", "do", "yield", "assert", "when"]);
/** The search for a class's descendants stops at this many. */
const MAX_DESCENDANTS = 24;
const before = (text: string, start: number): string => text.slice(Math.max(0, start - WINDOW), start);
const after = (text: string, end: number): string => text.slice(end, end + WINDOW);

export const mentionsOf = (name: string): TextQuery => ({ name, key: name, matches: (text) => mentions(text, name) });

export function usesOf(member: MethodDeclaration | FieldDeclaration): TextQuery {
  if (!("parameters" in member)) return mentionsOf(member.name);
  const isCalled = (text: string, name: string): boolean =>
    mentions(
      text,
      name,
      (start, end) =>
        text[start - 1] === ":" || (/^\s*(?:[(<]|::\s*new)/.test(after(text, end)) && !followsType(text, start)),
    );
  if (member.name !== CONSTRUCTOR)
    return { name: member.name, key: `call ${member.name}`, matches: (text) => isCalled(text, member.name) };
  const name = simpleName(member.owner.name);
  return {
    name,
    key: `new ${name}`,
    matches: (text) => isCalled(text, name) || isCalled(text, "super") || isCalled(text, "this"),
  };
}

/** After a name: an assignment's operator, or a comment or so much space that one may follow. */
const ASSIGNS = /^[\s)]*(?:(?:[-+*/%&|^]|<<|>>>?)?=(?!=)|\+\+|--|\/[/*]|.{0,3}$)/s;

export function assignmentsTo(name: string): TextQuery {
  const isAssigned = (text: string, start: number, end: number): boolean =>
    ASSIGNS.test(after(text, end)) || /(?:\+\+|--)[^;]*$/.test(before(text, start));
  return {
    name,
    key: `assigned ${name}`,
    matches: (text) => mentions(text, name, (start, end) => isAssigned(text, start, end)),
  };
}

/** Another file reaches an instance field through a dot, or from a subclass. Any other name like it is a local. */
export function outsideUsesOf({ name }: FieldDeclaration, descendants: readonly string[]): TextQuery {
  const isReached = (text: string): boolean =>
    descendants.length > MAX_DESCENDANTS ||
    mentions(text, name, (start) => /\.\s*$/.test(text.slice(Math.max(0, start - 40), start))) ||
    descendants.some((parent) => subtypesOf(parent).matches(text));
  return { name, key: `field ${name} ${descendants}`, matches: (text) => mentions(text, name) && isReached(text) };
}

/** Whether the name is being declared, as in `void seal(` or `byte[] seal(`. */
function followsType(text: string, start: number): boolean {
  if (text[start - 1] !== " ") return false;
  const last = /(?:[\w$]+|\[\]) +$/.exec(text.slice(Math.max(0, start - 12), start))?.[0].trim();
  return last !== undefined && !BEFORE_CALL.has(last);
}

export function declarationOf(name: string): TextQuery {
  const isDeclared = (text: string, start: number): boolean =>
    /\b(?:class|interface|enum|record)\s+$/.test(before(text, start));
  return { name, key: `class ${name}`, matches: (text) => mentions(text, name, (start) => isDeclared(text, start)) };
}

export function anonymousSubtypesOf(name: string): TextQuery {
  const hasBody = (text: string, end: number): boolean => /^\s*(?:<[^(;]*>\s*)?\([^;{]*\)\s*\{/.test(after(text, end));
  const isCreated = (text: string, start: number): boolean => /\bnew\s+[\w$.]*$/.test(before(text, start));
  return {
    name,
    key: `anonymous ${name}`,
    matches: (text) => mentions(text, name, (start, end) => hasBody(text, end) && isCreated(text, start)),
  };
}

function namedSubtypesOf(name: string): TextQuery {
  const isSupertype = (text: string, start: number): boolean =>
    /\b(?:extends|implements)\s[^{;()]*$/.test(before(text, start));
  return { name, key: `extends ${name}`, matches: (text) => mentions(text, name, (start) => isSupertype(text, start)) };
}

export function subtypesOf(name: string): TextQuery {
  const [named, anonymous] = [namedSubtypesOf(name), anonymousSubtypesOf(name)];
  return { name, key: `subtypes ${name}`, matches: (text) => named.matches(text) || anonymous.matches(text) };
}

/** The name, and those of the files that seem to extend it, nearest generation first. Nothing is parsed. */
export function withDescendants(name: string, filesMentioning: (name: string) => readonly SourceFile[]): string[] {
  const names = new Set([name]);
  for (const parent of names) {
    if (names.size > MAX_DESCENDANTS) break;
    const query = namedSubtypesOf(parent);
    const children = filesMentioning(parent).filter((file) => file.matches(query));
    for (const stem of children.map((file) => file.stem).sort()) names.add(stem);
  }
  return [...names].slice(0, 1 + MAX_DESCENDANTS);
}

export function mayMention(files: Iterable<SourceFile>, name: string): SourceFile[] {
  const hash = NameFilter.hashOf(name);
  const found: SourceFile[] = [];
  for (const file of files) if (file.mayHold(hash)) found.push(file);
  return found;
}

/** Up to `limit` of the files that match, those that share the most of their path with `origin` first. */
export function nearestMatches(
  files: readonly SourceFile[],
  origin: SourceFile,
  query: TextQuery,
  limit: number,
): SourceFile[] {
  const found: SourceFile[] = [];
  for (const file of byNearnessTo(origin.path, files, ({ path }) => path)) {
    if (found.length === limit) break;
    if (file.matches(query)) found.push(file);
  }
  return found;
}
