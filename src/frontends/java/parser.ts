import { Language, Parser } from "web-tree-sitter";
import type { AssetLoader } from "../../platform/assets.js";
import type { FragmentKind } from "./outline.js";
import { type Change, changeOf, reparsed } from "./reparse.js";
import { SyntaxNode } from "./syntax.js";
import { firstEndingAfter, lex } from "./text/lexer.js";
import { TreeConverter } from "./text/tree-converter.js";
import { type CursorExports, TreeWalker } from "./text/tree-walker.js";

export interface Parsed {
  readonly root: SyntaxNode;
  /** How many places the parser had to skip or invent text. */
  readonly errors: number;
}

/** What makes a text a whole file. */
interface Wrapper {
  readonly before: string;
  readonly after: string;
  readonly rootType?: string;
}

const WRAPPERS: Record<FragmentKind | "skeleton", Wrapper> = {
  skeleton: { before: "", after: "", rootType: "program" },
  // A constructor's body allows all that a block does, and also `this(…)` and `super(…)`.
  block: { before: "class A{A()", after: "\n}", rootType: "constructor_body" },
  initializer: { before: "class A{A a=", after: "\n;}" },
  arguments: { before: "enum A{A", after: "\n}", rootType: "argument_list" },
};

/** Characters of source in each of the cache's two generations. A tree takes some 30 bytes a character. */
const CACHE_GENERATION_SIZE = 200_000;
/** A block this long is worth comparing with the latest few, to parse only where it differs. */
const LONG_BLOCK = 1500;
const MAX_BASES = 6;

interface Grammar {
  readonly language: Language;
  readonly walker: TreeWalker;
}

/** Tree-sitter turns the options of its first start into its wasm module, which is one a process. */
const runtime: { wasmBinary?: Uint8Array } = {};
let grammar: Promise<Grammar> | undefined;

export class JavaParser {
  readonly #parser = new Parser();
  readonly #converter: TreeConverter;
  #recent = new Map<string, Parsed>();
  #older = new Map<string, Parsed>();
  #recentSize = 0;
  /** The latest long blocks that had no error, newest first. */
  #bases: SyntaxNode[] = [];

  static async create(loadAsset: AssetLoader): Promise<JavaParser> {
    // The runtime never unloads a grammar.
    grammar ??= loadGrammar(loadAsset).catch((error: unknown) => {
      grammar = undefined;
      throw error;
    });
    return new JavaParser(await grammar);
  }

  private constructor({ language, walker }: Grammar) {
    this.#parser.setLanguage(language);
    this.#converter = new TreeConverter(language, walker);
  }

  parseSkeleton(skeleton: string): Parsed {
    return this.#cached("skeleton", skeleton);
  }

  /** Offsets in the tree are relative to `fragmentText`. The root is an `ERROR` if no one node covers the text. */
  parseFragment(kind: FragmentKind, fragmentText: string): Parsed {
    return this.#cached(kind, fragmentText);
  }

  #cached(kind: keyof typeof WRAPPERS, text: string): Parsed {
    const key = `${kind}:${text}`;
    const recent = this.#recent.get(key);
    if (recent) return recent;
    // A slice of the key, unlike one of the file, does not keep every edited version of the file alive.
    const copy = key.slice(kind.length + 1);
    const isLongBlock = kind === "block" && text.length > LONG_BLOCK;
    const known = this.#older.get(key);
    // A reparsed tree is quick to make again, and an editor's many versions would only fill the cache.
    const root = isLongBlock && !known ? this.#reparsed(copy) : undefined;
    if (root) return { root, errors: 0 };
    const parsed = known ?? this.#parse(WRAPPERS[kind], copy);
    if (isLongBlock && parsed.errors === 0) this.#bases = [parsed.root, ...this.#bases].slice(0, MAX_BASES);

    if (this.#recentSize > CACHE_GENERATION_SIZE) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#recentSize = 0;
    }
    this.#recent.set(key, parsed);
    this.#recentSize += key.length;
    return parsed;
  }

  #reparsed(text: string): SyntaxNode | undefined {
    const keptBy = ({ base, start, end }: Change): number => base.source.length - (end - start);
    const [nearest] = this.#bases.map((base) => changeOf(base, text)).sort((a, b) => keptBy(b) - keptBy(a));
    if (!nearest || keptBy(nearest) < text.length / 2) return undefined;
    if (nearest.base.source === text) return nearest.base;
    const root = reparsed(nearest, text, (block) => {
      const { root, errors } = this.#parse(WRAPPERS.block, block);
      return errors === 0 ? root : undefined;
    });
    if (root) this.#bases = [root, ...this.#bases.filter((base) => base !== nearest.base)];
    return root;
  }

  #parse({ before, after, rootType }: Wrapper, text: string): Parsed {
    const tree = this.#parser.parse(before + respelled(text) + after);
    const fallback = new SyntaxNode("ERROR", undefined, true, undefined, text, 0, text.length);
    if (!tree) return { root: fallback, errors: 1 };
    try {
      const { nodes, errors } = this.#converter.convert(tree, text, before.length);
      const [root] = nodes;
      if (root?.isNamed && nodes.length === 1 && root.type === (rootType ?? root.type)) return { root, errors };
      if (errors === 0 && rootType === "program") {
        return { root: new SyntaxNode(rootType, undefined, true, undefined, text, 0, text.length), errors };
      }
      this.#converter.convert(tree, text, before.length, fallback);
      return { root: fallback, errors: Math.max(errors, 1) };
    } finally {
      tree.delete();
    }
  }
}

/**
 * A text of the same length that the grammar can read. It ends a line comment only at a line feed, and takes no
 * Unicode escape in a name. Nodes point into the original.
 */
function respelled(text: string): string {
  const fed = text.replace(/\r(?!\n)/g, "\n");
  if (!text.includes("\\u")) return fed;
  const { tokens } = lex(text);
  return fed.replace(/\\(?=u)/g, (backslash, offset: number) => {
    return tokens[firstEndingAfter(tokens, offset)]?.kind === "name" ? "_" : backslash;
  });
}

async function loadGrammar(loadAsset: AssetLoader): Promise<Grammar> {
  runtime.wasmBinary = loadAsset("generated/tree-sitter.wasm");
  await Parser.init(runtime);
  const language = await Language.load(loadAsset("generated/java.wasm"));
  return { language, walker: new TreeWalker(runtime as CursorExports) };
}
