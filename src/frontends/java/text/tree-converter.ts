import type { Language, Tree } from "web-tree-sitter";
import { SyntaxNode } from "../syntax.js";
import type { TreeWalker } from "./tree-walker.js";

export interface Converted {
  /** The outermost nodes that start within the source. */
  readonly nodes: readonly SyntaxNode[];
  readonly errors: number;
}

interface NodeType {
  readonly name: string;
  readonly isNamed: boolean;
  readonly isLeaf: boolean;
  readonly isDropped: boolean;
}

const ERROR_TYPE: NodeType = { name: "ERROR", isNamed: true, isLeaf: false, isDropped: false };
const DROPPED = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", "line_comment", "block_comment"]);
/** Nothing reads their parts, if they have any. */
const NAMED_LEAVES = /identifier$|_literal$|annotation$/;
const HAS_PARTS = /^(scoped_|class_literal)/;

/** Copies trees out of wasm memory. Each question to a cursor is a wasm call, so a node's type answers what it can. */
export class TreeConverter {
  readonly #types: readonly NodeType[];
  readonly #fieldNames: readonly (string | undefined)[];

  constructor(
    language: Language,
    private readonly walker: TreeWalker,
  ) {
    this.#fieldNames = Array.from(language.fields, (name) => name ?? undefined);
    this.#types = Array.from(language.types, (name = "", id) => {
      const isNamed = language.nodeTypeIsNamed(id);
      return {
        name,
        isNamed,
        isLeaf: !isNamed || (NAMED_LEAVES.test(name) && !HAS_PARTS.test(name)),
        isDropped: DROPPED.has(name),
      };
    });
  }

  /** The parsed text held `source` at `sourceStart`. Nodes of the wrapper around it are left out. */
  convert(tree: Tree, source: string, sourceStart: number, root?: SyntaxNode): Converted {
    const { hasError } = tree.rootNode;
    this.walker.open(tree);
    try {
      return this.#walk(hasError, source, sourceStart, root);
    } finally {
      this.walker.close();
    }
  }

  #walk(hasError: boolean, source: string, sourceStart: number, root?: SyntaxNode): Converted {
    const { walker } = this;
    const nodes: SyntaxNode[] = [];
    const ancestors: (SyntaxNode | undefined)[] = [];
    let parent = root;
    let errors = 0;
    for (;;) {
      const type = this.#types[walker.typeId()] ?? ERROR_TYPE;
      const isMissing = hasError && walker.isMissing();
      if (isMissing || type === ERROR_TYPE) errors++;
      if (!isMissing && !type.isDropped) {
        const start = walker.start() - sourceStart;
        let node = parent;
        if (start >= 0 && start < source.length) {
          const end = Math.min(type.isNamed ? walker.end() - sourceStart : start + type.name.length, source.length);
          const fieldName = parent === root ? undefined : this.#fieldNames[walker.fieldId()];
          node = new SyntaxNode(type.name, fieldName, type.isNamed, parent, source, start, end);
          if (parent === root) nodes.push(node);
        }
        if (!type.isLeaf && walker.toFirstChild()) {
          ancestors.push(parent);
          parent = node;
          continue;
        }
      }
      while (!walker.toNextSibling()) {
        // A missing token can be one that the grammar hides from cursors.
        if (ancestors.length === 0) return { nodes, errors: Math.max(errors, Number(hasError)) };
        walker.toParent();
        parent = ancestors.pop();
      }
    }
  }
}
