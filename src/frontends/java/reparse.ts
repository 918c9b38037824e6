import { SyntaxNode } from "./syntax.js";
import { lex } from "./text/lexer.js";

/** At the start of a statement the grammar reads these as names, and after another as its continuation. */
const CONTINUATIONS = new Set(["else", "catch", "finally"]);
const MAX_KEYWORD_LENGTH = 16;

/** The part of a parsed block that another text has changed, as offsets of the block. */
export interface Change {
  readonly base: SyntaxNode;
  readonly start: number;
  readonly end: number;
}

export function changeOf(base: SyntaxNode, text: string): Change {
  const { source } = base;
  const shorter = Math.min(source.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && source.charCodeAt(head) === text.charCodeAt(head)) head++;
  while (
    head + tail < shorter &&
    source.charCodeAt(source.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail)
  )
    tail++;
  return { base, start: head, end: source.length - tail };
}

/**
 * The tree of `text`, for which only the statements that the change touches are parsed. `parseBlock` gives nothing for
 * a block with errors, and so does this, since how the parser recovers depends on all the text.
 */
export function reparsed(
  { base, start, end }: Change,
  text: string,
  parseBlock: (block: string) => SyntaxNode | undefined,
): SyntaxNode | undefined {
  const encloses = (node: SyntaxNode): boolean => node.start < start && end < node.end;
  let block: SyntaxNode | undefined;
  for (let node = encloses(base) ? base : undefined; node; node = node.children.find(encloses)) {
    if (node === base || node.type === "block") block = node;
  }
  if (!block) return undefined;
  const before = block.children.filter((statement) => statement.end <= start);
  const after = block.children.filter((statement) => statement.start >= end);
  const growth = text.length - base.source.length;
  const from = before.at(-1)?.end ?? block.start + 1;
  const to = (after[0]?.start ?? block.end - 1) + growth;
  const changed = text.slice(from, to);
  const fresh = parseBlock(`{${changed}}`)?.children;
  const isAside = ({ type }: SyntaxNode): boolean => type === "explicit_constructor_invocation";
  if (!fresh || fresh.some(isAside) || after.some(isAside)) return undefined;
  if ([changed, text.slice(to, to + MAX_KEYWORD_LENGTH)].some(startsWithContinuation)) return undefined;

  const copy = (node: SyntaxNode, parent: SyntaxNode | undefined, shift: number, stretch = 0): SyntaxNode => {
    const { type, fieldName, isNamed } = node;
    return new SyntaxNode(type, fieldName, isNamed, parent, text, node.start + shift, node.end + shift + stretch);
  };
  const copyAll = (nodes: readonly SyntaxNode[], parent: SyntaxNode, shift: number): void => {
    // Without recursion, since a generated expression can be thousands of levels deep.
    const [originals, twins] = [[...nodes], nodes.map((node) => copy(node, parent, shift))];
    for (let index = 0; index < originals.length; index++) {
      for (const child of (originals[index] as SyntaxNode).children) {
        originals.push(child);
        twins.push(copy(child, twins[index], shift));
      }
    }
  };
  const copyAround = (node: SyntaxNode, parent: SyntaxNode | undefined): SyntaxNode => {
    const twin = copy(node, parent, 0, growth);
    if (node === block) {
      copyAll(before, twin, 0);
      copyAll(fresh, twin, from - 1);
      copyAll(after, twin, growth);
    } else {
      for (const child of node.children) {
        if (encloses(child)) copyAround(child, twin);
        else copyAll([child], twin, child.start >= end ? growth : 0);
      }
    }
    return twin;
  };
  return copyAround(base, undefined);
}

const startsWithContinuation = (code: string): boolean => CONTINUATIONS.has(lex(code).tokens[0]?.kind ?? "");
