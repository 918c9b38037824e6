import type { Tree } from "web-tree-sitter";

type CursorCall =
  | "new"
  | "delete"
  | "current_node_type_id"
  | "current_node_is_missing"
  | "current_field_id"
  | "start_index"
  | "end_index"
  | "goto_first_child"
  | "goto_next_sibling"
  | "goto_parent";
type WasmFunction = (treeAddress: number) => number;

/** The part of tree-sitter's wasm module that walks a tree. It is no public interface, so the version is pinned. */
export type CursorExports = Record<`_ts_tree_cursor_${CursorCall}_wasm` | "_ts_tree_root_node_wasm", WasmFunction>;

/**
 * A cursor that stays in the wasm module's transfer buffer. The library's own is copied in and out at every call,
 * which takes longer than the walk. Nothing else may call the library between `open` and `close`.
 */
export class TreeWalker {
  readonly #wasm: CursorExports;
  #tree = 0;

  constructor(module: CursorExports) {
    // The module has so many properties that V8 keeps them in a hash table.
    const walking = Object.entries(module).filter(([name]) => /^_ts_tree_(cursor|root_node_wasm)/.test(name));
    this.#wasm = Object.fromEntries(walking) as CursorExports;
  }

  open(tree: Tree): void {
    this.#tree = (tree as unknown as { 0: number })[0];
    this.#wasm._ts_tree_root_node_wasm(this.#tree);
    this.#wasm._ts_tree_cursor_new_wasm(this.#tree);
  }

  close(): void {
    this.#wasm._ts_tree_cursor_delete_wasm(this.#tree);
  }

  typeId(): number {
    return this.#wasm._ts_tree_cursor_current_node_type_id_wasm(this.#tree);
  }

  isMissing(): boolean {
    return this.#wasm._ts_tree_cursor_current_node_is_missing_wasm(this.#tree) === 1;
  }

  fieldId(): number {
    return this.#wasm._ts_tree_cursor_current_field_id_wasm(this.#tree);
  }

  start(): number {
    return this.#wasm._ts_tree_cursor_start_index_wasm(this.#tree);
  }

  end(): number {
    return this.#wasm._ts_tree_cursor_end_index_wasm(this.#tree);
  }

  toFirstChild(): boolean {
    return this.#wasm._ts_tree_cursor_goto_first_child_wasm(this.#tree) === 1;
  }

  toNextSibling(): boolean {
    return this.#wasm._ts_tree_cursor_goto_next_sibling_wasm(this.#tree) === 1;
  }

  toParent(): void {
    this.#wasm._ts_tree_cursor_goto_parent_wasm(this.#tree);
  }
}
