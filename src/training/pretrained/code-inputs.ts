// What CodeBERT and GraphCodeBERT read of a call: the code before it, as section 4.4 of the embedding study says.
// Source may hold secrets, so it is read where it lies, and nothing of it is written anywhere.

import { JavaParser } from "../../frontends/java/parser.js";
import type { SyntaxNode } from "../../frontends/java/syntax.js";
import { firstEndingAfter, kinds, lex, type Span, type Token } from "../../frontends/java/text/lexer.js";
import { Lines } from "../../frontends/java/text/lines.js";
import { type CodeInput, FIRST_TOKEN_POSITION, type Variable } from "../../models/transformer/code-bert.js";
import { loadAsset } from "../../node/assets.js";
import { readSource } from "../../node/source-files.js";
import { UserError } from "../../platform/errors.js";
import { type DataFlow, dataFlowOf } from "./data-flow.js";
import type { Pretrained } from "./load.js";

/** Where the method's name, or `new`, starts. Both count from 1. */
export interface CallPlace {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

export interface CodeOptions {
  readonly context: "method" | "class";
  readonly dataFlow: boolean;
  /** The subwords nearest to the call are kept. The model's own limit holds too. */
  readonly maxTokens: number;
}

type Model = Pick<Pretrained, "config" | "tokenizer">;

/** GraphCodeBERT's authors fine-tune with 64 variables for 256 tokens. */
const VARIABLES_PER_TOKEN = 1 / 4;
const MARKS = 2;
/** A longer literal keeps its end, which is more than any context holds. */
const MAX_WORD_CHARACTERS = 4096;

const CALL_STARTS = kinds("name new");
const SCOPES: Record<CodeOptions["context"], (node: SyntaxNode, parent: SyntaxNode | undefined) => boolean> = {
  // For a call in no method, this is its field or its initializer.
  method: (_, parent) => /^(class|interface|enum)_body/.test(parent?.type ?? ""),
  class: ({ type }) => /^(class|interface|enum|record)_declaration$/.test(type),
};

/** An input for each call, or none if its file cannot be read or has no call there. */
export async function codeInputs(
  model: Model,
  calls: readonly CallPlace[],
  options: CodeOptions,
): Promise<(CodeInput | undefined)[]> {
  const parser = await JavaParser.create(loadAsset);
  const inputs: (CodeInput | undefined)[] = calls.map(() => undefined);
  let open: { path: string; file: JavaFile | undefined } | undefined;
  for (const [index, { path, line, column }] of [...calls.entries()].sort(([, a], [, b]) =>
    a.path.localeCompare(b.path),
  )) {
    if (open?.path !== path) open = { path, file: readJava(path, parser) };
    const lineStart = open.file?.lines.span(line)?.start;
    if (open.file && lineStart !== undefined)
      inputs[index] = inputAt(model, open.file, lineStart + column - 1, options);
  }
  return inputs;
}

interface JavaFile {
  readonly text: string;
  readonly lines: Lines;
  /** Without comments, as in both models' pretraining. */
  readonly words: readonly Token[];
  readonly root: SyntaxNode;
}

function readJava(path: string, parser: JavaParser): JavaFile | undefined {
  try {
    const text = readSource(path);
    return {
      text,
      lines: new Lines(text),
      words: wholeOperators(text, lex(text).tokens),
      root: parser.parseSkeleton(text).root,
    };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The lexer leaves `+=` and `<<` in pieces. `>>` stays so, since it mostly closes type arguments. */
function wholeOperators(text: string, tokens: readonly Token[]): Token[] {
  const words: Token[] = [];
  for (const token of tokens) {
    const last = words.at(-1);
    const isRest = last?.end === token.start && /^([-+*/%&|^>]=|<<=?)$/.test(text.slice(last.start, token.end));
    words.push(isRest ? { ...(words.pop() as Token), end: token.end } : token);
  }
  return words;
}

function inputAt(
  { config, tokenizer }: Model,
  file: JavaFile,
  offset: number,
  options: CodeOptions,
): CodeInput | undefined {
  const call = firstEndingAfter(file.words, offset);
  if (file.words[call]?.start !== offset || !CALL_STARTS.has(file.words[call].kind)) return undefined;
  const around = nodesAround(file.root, offset);
  const scope = around.findLast((node, depth) => SCOPES[options.context](node, around[depth - 1])) ?? file.root;
  const first = firstEndingAfter(file.words, scope.start);
  const maxTokens = Math.min(options.maxTokens, config.positionCount - FIRST_TOKEN_POSITION);

  const kept: { offset: number; subwords: number[] }[] = [];
  for (let index = call - 1, room = maxTokens - MARKS; index >= first && room > 0; index--) {
    const { start, end } = file.words[index] as Token;
    const word = file.text.slice(Math.max(start, end - MAX_WORD_CHARACTERS), end);
    const subwords = tokenizer.encode(index === first ? word : ` ${word}`).slice(-room);
    kept.unshift({ offset: start, subwords });
    room -= subwords.length;
  }

  const tokens = [tokenizer.start];
  const spellings = new Map(
    kept.map(({ offset, subwords }) => [offset, { start: tokens.length, end: tokens.push(...subwords) }]),
  );
  tokens.push(tokenizer.end);
  if (!options.dataFlow) return { tokens, variables: [] };
  const flow = dataFlowOf(scope, { start: kept[0]?.offset ?? offset, end: offset });
  return { tokens, variables: variablesOf(flow, spellings, Math.ceil(maxTokens * VARIABLES_PER_TOKEN)) };
}

/** The last words that have an edge. `spellings` has each word's tokens, by its offset. */
function variablesOf(flow: DataFlow, spellings: ReadonlyMap<number, Span>, most: number): Variable[] {
  const linked = new Set([...flow].flatMap(([word, sources]) => [word, ...sources]));
  const words = [...spellings].filter(([offset]) => linked.has(offset)).slice(-most);
  const numbers = new Map(words.map(([offset], index) => [offset, index]));
  return words.map(([offset, span]) => ({
    ...span,
    sources: [...(flow.get(offset) ?? [])].flatMap((source) => numbers.get(source) ?? []),
  }));
}

/** Outermost first. */
function nodesAround(root: SyntaxNode, offset: number): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (
    let node: SyntaxNode | undefined = root;
    node;
    node = node.children.find(({ start, end }) => start <= offset && offset < end)
  ) {
    nodes.push(node);
  }
  return nodes;
}
