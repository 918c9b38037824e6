import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type CompletionList,
  type CompletionParams,
  type Connection,
  type InitializeResult,
  type InlineCompletionItem,
  type InlineCompletionParams,
  InlineCompletionRequest,
  MessageType,
  ShowMessageNotification,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import manifest from "../../package.json" with { type: "json" };
import type { Engine } from "../completion/engine.js";
import { Buffers } from "./buffers.js";
import { Checker } from "./checker.js";
import { codeActions } from "./code-actions.js";
import { completionItems, inlineItems } from "./completion-items.js";
import { Configuration } from "./configuration.js";
import { EXPLAIN_METHOD, type ExplainParams, type ExplainResult } from "./explanation.js";
import { createGuard } from "./guard.js";
import { Indexer } from "./indexer.js";
import { pathsOf } from "./uris.js";
import { Workspace } from "./workspace.js";

const INTRODUCTION: InitializeResult = {
  serverInfo: { name: "Cipherpath", version: manifest.version },
  capabilities: {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    completionProvider: { triggerCharacters: [".", "(", ",", '"'] },
    inlineCompletionProvider: true,
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  },
};
const NO_ITEMS: CompletionList = { isIncomplete: false, items: [] };

export function serve(connection: Connection, engine: Engine): void {
  const guard = createGuard((line) => connection.console.warn(line));
  const workspace = new Workspace(engine, guard);
  const configuration = new Configuration(
    (message) => void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message }),
  );
  const checker = new Checker(connection, engine, configuration, guard);
  const indexer = new Indexer(connection, workspace, () => checker.refresh());
  const buffers = new Buffers(engine, workspace, indexer, checker, configuration, guard);
  let client: ClientCapabilities = {};
  let folders: string[] = [];
  let skipped = 0;

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    folders = workspaceFolders?.length ? pathsIn(workspaceFolders) : pathsOf(rootUri ? [rootUri] : []);
    return INTRODUCTION;
  });
  connection.onInitialized(() => {
    indexer.changeFolders(folders);
    indexer.watchFiles(client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true);
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        indexer.changeFolders(pathsIn(added), pathsIn(removed));
      });
    }
  });
  connection.onDidChangeWatchedFiles(({ changes }) => indexer.changeFiles(pathsIn(changes)));
  connection.onCompletion((params) => guard("complete", () => complete(params)) ?? NO_ITEMS);
  connection.onRequest(
    InlineCompletionRequest.type,
    (params) => guard("complete a flow", () => completeInline(params)) ?? [],
  );
  connection.onCodeAction((params) => guard("list fixes", () => quickFixes(params)) ?? []);
  connection.onRequest(EXPLAIN_METHOD, (params: ExplainParams) => guard("explain", () => explain(params)) ?? null);
  buffers.listen(connection);
  connection.listen();

  function quickFixes({ textDocument: { uri }, range, context }: CodeActionParams): CodeAction[] {
    const [document, checked] = [buffers.javaDocument(uri), checker.checked(uri)];
    if (!document || !checked || context.only?.includes(CodeActionKind.QuickFix) === false) return [];
    return codeActions(checked, document, range, client.workspace?.workspaceEdit?.documentChanges === true);
  }

  function explain({ textDocument, position }: ExplainParams): ExplainResult {
    const document = buffers.javaDocument(textDocument.uri);
    return (document && buffers.explain(document, position)) ?? null;
  }

  function completeInline({ textDocument, position }: InlineCompletionParams): InlineCompletionItem[] {
    const document = buffers.javaDocument(textDocument.uri);
    // Editors ask on every keystroke, and only an empty line can have a flow.
    const line = document?.getText({ start: { ...position, character: 0 }, end: position });
    const completion = document && line?.trim() === "" ? buffers.complete(document, position) : undefined;
    return document && completion ? inlineItems(completion, document) : [];
  }

  function complete({ textDocument, position }: CompletionParams): CompletionList {
    const document = buffers.javaDocument(textDocument.uri);
    const completion = document && buffers.complete(document, position);
    if (engine.skipped > skipped) connection.console.info(`Methods that could not be analysed: ${engine.skipped}`);
    skipped = engine.skipped;
    if (!completion) return NO_ITEMS;
    // Only the best few are sent, so each letter typed has to ask again.
    return { isIncomplete: true, items: completionItems(completion, document, client.textDocument?.completion) };
  }
}

function pathsIn(resources: readonly { readonly uri: string }[]): string[] {
  return pathsOf(resources.map(({ uri }) => uri));
}
