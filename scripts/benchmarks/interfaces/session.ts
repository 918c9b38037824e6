import { setTimeout } from "node:timers/promises";
import { Position, Range } from "vscode-languageserver";
import { Editor, OUR_SERVER } from "./editor.js";
import { type CryptoFile, middleCallOf, type Subject } from "./subject.js";
import { quantile, spreadOf } from "./times.js";

/** So often the typist pauses for long enough that the file is checked, and the memory is read. */
const EDITS_BETWEEN_PAUSES = 500;
const PAUSE_MILLISECONDS = 500;

/** The language server with the whole project as its workspace. */
export async function timeSession(subject: Subject, runs: number, edits: number): Promise<void> {
  const byLength = subject.cryptoFiles.toSorted((first, second) => first.text.length - second.text.length);
  const usual = byLength[byLength.length >> 1] as CryptoFile;
  for (const [name, file] of Object.entries({ "the median crypto file": usual, "the cursor's file": subject.file })) {
    const starts: number[] = [];
    while (starts.length < runs) starts.push(await timeToFirstSuggestion(subject.root, file));
    console.log(`lsp, process start to first suggestion in ${name}: ${quantile(starts, 0.5).toFixed(0)} ms`);
  }

  const editor = await Editor.start(OUR_SERVER, subject.root);
  editor.open(subject.file.path, subject.file.text);
  await editor.indexed;
  console.log(`lsp, indexed and warmed up: ${(performance.now() - editor.startedAt).toFixed(0)} ms`);

  const [all, answered, megabytes]: [number[], number[], number[]] = [[], [], [editor.megabytes]];
  for (const { range, text, cursor } of keystrokes(subject.file)) {
    const pressed = performance.now();
    editor.edit(range, text);
    const items = await editor.complete(cursor);
    all.push(performance.now() - pressed);
    if (items.length > 0) answered.push(performance.now() - pressed);
    if (all.length % EDITS_BETWEEN_PAUSES === 0) {
      await setTimeout(PAUSE_MILLISECONDS);
      megabytes.push(editor.megabytes);
    }
    if (all.length >= edits) break;
  }
  editor.stop();
  console.log(`lsp, any keystroke: ${spreadOf(all)}\nlsp, a keystroke with suggestions: ${spreadOf(answered)}`);
  console.log(`lsp, MB after every ${EDITS_BETWEEN_PAUSES} edits: ${megabytes.map(Math.round).join(" ")}`);
}

async function timeToFirstSuggestion(root: string, file: CryptoFile): Promise<number> {
  const cursor = middleCallOf(file);

  const editor = await Editor.start(OUR_SERVER, root);
  editor.open(file.path, file.text);
  const items = await editor.complete(Position.create(cursor.line - 1, cursor.column - 1));
  const time = performance.now() - editor.startedAt;
  editor.stop();
  if (items.length === 0) throw new Error(`no suggestion at ${file.path}:${cursor.line}`);
  return time;
}

/** Deletes each line with a crypto call and types it again, with no bracket closed ahead, round and round. */
function* keystrokes({ text, calls }: CryptoFile): Generator<{ range: Range; text: string; cursor: Position }> {
  const lines = text.split(/\r\n?|\n/);
  for (;;) {
    for (const line of new Set(calls.map((call) => call.line - 1))) {
      const written = lines[line] ?? "";
      let column = written.search(/\S/);
      yield { range: Range.create(line, column, line, written.length), text: "", cursor: { line, character: column } };
      for (const typed of written.slice(column)) {
        const range = Range.create(line, column, line, column);
        column += typed.length;
        yield { range, text: typed, cursor: { line, character: column } };
      }
    }
  }
}
