import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import {
  type CompletionItem,
  type CompletionList,
  createMessageConnection,
  type MessageConnection,
  type Position,
  type Range,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node.js";
import { BIN } from "../whole-process.js";

export const OUR_SERVER = [process.execPath, BIN, "lsp", "--stdio"];

const CAPABILITIES = {
  textDocument: { completion: { completionItem: { snippetSupport: true } } },
  workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  window: { workDoneProgress: true },
};

/** An editor with one file open at a time, and a language server of its own. */
export class Editor {
  /** Settles when the server's first progress report ends. */
  readonly indexed: Promise<void>;
  /** Taken once the process exists, since forking this large one is slow. */
  readonly startedAt: number;
  readonly #server: ChildProcessWithoutNullStreams;
  readonly #connection: MessageConnection;
  #uri = "";
  #version = 0;

  static async start(command: readonly string[], root?: string): Promise<Editor> {
    const editor = new Editor(command);
    const rootUri = root === undefined ? null : pathToFileURL(root).href;
    await editor.#connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities: CAPABILITIES });
    await editor.#connection.sendNotification("initialized", {});
    return editor;
  }

  private constructor([command = "", ...options]: readonly string[]) {
    // In a group of its own, since a launcher may start the server as a second process.
    this.#server = spawn(command, options, { detached: true });
    this.startedAt = performance.now();
    this.#server.stderr.resume();
    const { stdout, stdin } = this.#server;
    this.#connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.#connection.onRequest(() => null);
    this.indexed = new Promise((resolve) => {
      this.#connection.onNotification("$/progress", ({ value }) => void (value.kind === "end" && resolve()));
    });
    this.#connection.listen();
  }

  get megabytes(): number {
    return Number(execFileSync("ps", ["-o", "rss=", "-p", `${this.#server.pid}`], { encoding: "utf8" })) / 1024;
  }

  open(path: string, text: string): void {
    if (this.#uri) this.#notify("didClose", { textDocument: { uri: this.#uri } });
    this.#uri = pathToFileURL(path).href;
    this.#notify("didOpen", { textDocument: { uri: this.#uri, languageId: "java", version: ++this.#version, text } });
  }

  edit(range: Range, text: string): void {
    const textDocument = { uri: this.#uri, version: ++this.#version };
    this.#notify("didChange", { textDocument, contentChanges: [{ range, text }] });
  }

  async complete(position: Position): Promise<readonly CompletionItem[]> {
    const answer = await this.#connection.sendRequest<CompletionList | CompletionItem[] | null>(
      "textDocument/completion",
      { textDocument: { uri: this.#uri }, position },
    );
    return (Array.isArray(answer) ? answer : answer?.items) ?? [];
  }

  stop(): void {
    this.#connection.dispose();
    if (this.#server.pid) process.kill(-this.#server.pid, "SIGKILL");
  }

  #notify(method: string, params: object): void {
    void this.#connection.sendNotification(`textDocument/${method}`, params);
  }
}
