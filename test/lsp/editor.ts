import { spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node.js";
import { connectTo } from "../../src/lsp/connection.js";
import { serve } from "../../src/lsp/server.js";
import { BIN } from "../support/cli.js";

const FULL_SUPPORT = {
  textDocument: { completion: { completionItem: { snippetSupport: true } } },
  workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  window: { workDoneProgress: true },
};

export const uriOf = (path) => pathToFileURL(path).href;
export const folderAt = (path) => ({ uri: uriOf(path), name: "project" });
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** An editor that has started the built server as a process. */
export async function editorWithServer(folders = [], params = {}, options = []) {
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio", ...options]);
  const exited = once(server, "exit").then(([status]) => status);
  onTestFinished(() => void server.kill());
  return { ...(await connect(server.stdout, server.stdin, folders, params)), server, exited };
}

/** An editor whose server runs in this process, on the given engine. */
export function editorWithEngine(engine, folders = [], params = {}) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(connectTo(up, down), engine);
  return connect(down, up, folders, params);
}

/** Stands in for the engine, and shows which texts it holds. */
export function recordingEngine(overrides = {}) {
  const files = new Map();
  return {
    files,
    skipped: 0,
    setFile: (path, text) => void files.set(path, text),
    removeFile: (path) => void files.delete(path),
    prepare: vi.fn(() => [].values()),
    rehearse: () => [].values(),
    complete: vi.fn(),
    *check() {
      yield;
      return { findings: [], gaps: [] };
    },
    ...overrides,
  };
}

async function connect(input, output, folders, params) {
  const connection = createMessageConnection(new StreamMessageReader(input), new StreamMessageWriter(output));
  const received = [];
  const record = (method, params) => void received.push({ method, ...params });
  connection.onRequest(record);
  connection.onNotification(record);
  connection.onNotification("$/progress", (params) => record("$/progress", params));
  connection.listen();
  const notify = (method, params) => connection.sendNotification(method, params);
  const request = (method, ...params) => connection.sendRequest(method, ...params);
  const all = (method) => received.filter((message) => message.method === method);

  const introduction = await request("initialize", {
    processId: null,
    rootUri: null,
    workspaceFolders: folders.map(folderAt),
    capabilities: FULL_SUPPORT,
    ...params,
  });
  await notify("initialized", {});
  return {
    introduction,
    all,
    notify,
    request,
    indexed: () => vi.waitUntil(() => all("$/progress").at(-1)?.value.kind === "end", 60_000),
    open: (uri, text, languageId = "java") =>
      notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 0, text } }),
    change: (uri, contentChanges) =>
      notify("textDocument/didChange", { textDocument: { uri, version: 1 }, contentChanges }),
    close: (uri) => notify("textDocument/didClose", { textDocument: { uri } }),
    completeInline: (uri, position) =>
      request("textDocument/inlineCompletion", { textDocument: { uri }, position, context: { triggerKind: 2 } }),
    complete: (uri, position) => request("textDocument/completion", { textDocument: { uri }, position }),
  };
}
