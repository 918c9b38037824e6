/** The name that repair gives to the call at the cursor. */
export const HOLE_NAME = "$cipherpath$";

const NO_CHILDREN: SyntaxNode[] = [];
/** A shorter list is copied for each child, since a push would leave room for 17. */
const FEW_CHILDREN = 8;

/**
 * A parse tree in plain memory, with the types and field names of the tree-sitter grammar.
 * Comments and punctuation are left out. Keywords and operators are kept, as nodes that are not `isNamed`.
 */
export class SyntaxNode {
  #children = NO_CHILDREN;
  #hasOnlyNamed = true;

  /** The node becomes its parent's last child. */
  constructor(
    readonly type: string,
    /** The role of this node in its parent. */
    readonly fieldName: string | undefined,
    readonly isNamed: boolean,
    parent: SyntaxNode | undefined,
    /** The text that `start` and `end` point into: a skeleton, or one fragment. */
    readonly source: string,
    readonly start: number,
    readonly end: number,
  ) {
    if (!parent) return;
    const earlier = parent.#children;
    if (earlier.length >= FEW_CHILDREN) earlier.push(this);
    else parent.#children = earlier.length === 0 ? [this] : earlier.toSpliced(earlier.length, 0, this);
    parent.#hasOnlyNamed &&= isNamed;
  }

  get children(): readonly SyntaxNode[] {
    return this.#children;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get named(): readonly SyntaxNode[] {
    return this.#hasOnlyNamed ? this.#children : this.#children.filter((child) => child.isNamed);
  }

  field(name: string): SyntaxNode | undefined {
    return this.children.find((child) => child.fieldName === name);
  }

  fields(name: string): SyntaxNode[] {
    return this.children.filter((child) => child.fieldName === name);
  }

  child(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}
