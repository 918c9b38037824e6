#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { UserError } from "../platform/errors.js";
import { printNotice } from "./output.js";

const USER_ERROR_STATUS = 2;

/** Imported on demand, so that no command pays for another's start-up. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["complete", async () => (await import("./commands/complete.js")).addCompleteCommand],
  ["explain", async () => (await import("./commands/explain.js")).addExplainCommand],
  ["check", async () => (await import("./commands/check.js")).addCheckCommand],
  ["lsp", async () => (await import("./commands/lsp.js")).addLspCommand],
  ["mcp", async () => (await import("./commands/mcp.js")).addMcpCommand],
  ["playground", async () => (await import("./commands/playground.js")).addPlaygroundCommand],
  ["corpus", async () => (await import("./commands/corpus.js")).addCorpusCommand],
  ["mine", async () => (await import("./commands/mine.js")).addMineCommand],
  ["import", async () => (await import("./commands/import.js")).addImportCommand],
  ["worker", async () => (await import("./commands/worker.js")).addWorkerCommand],
  ["train", async () => (await import("./commands/train.js")).addTrainCommand],
  ["eval", async () => (await import("./commands/eval.js")).addEvalCommand],
  ["study", async () => (await import("./commands/study.js")).addStudyCommand],
  ["export", async () => (await import("./commands/export.js")).addExportCommand],
  ["embeddings", async () => (await import("./commands/embeddings.js")).addEmbeddingsCommand],
]);

const EXAMPLES = `
Examples:
  cipherpath complete src/Vault.java:24:16    rank what could be written at a cursor
  cipherpath explain src/Vault.java:24:16     show the code that the ranking rests on
  cipherpath check src                        find misuse of cryptography
  cipherpath check app.apk                    the same in a JAR, an APK or class files
  cipherpath lsp --stdio                      serve completions and findings to an editor
  cipherpath playground                       try it in a browser`;

async function run(): Promise<void> {
  const program = new Command("cipherpath")
    .description("Completes and checks Java cryptography calls, offline.")
    .version(manifest.version)
    .addHelpText("after", EXAMPLES)
    .configureOutput({
      outputError: (text) =>
        printNotice(
          text
            .replace(/^error: /, "")
            .trim()
            .replaceAll("\n", " "),
        ),
    })
    .exitOverride();
  const named = COMMANDS.get(process.argv[2] ?? "");
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  await program.parseAsync();
}

// A reader such as `head` may leave before we have finished, and a disk may fill up.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (stream === process.stderr) return;
    if (error.code === "EPIPE") process.exit();
    printNotice(`cannot write the output: ${error.message}`);
    process.exit(USER_ERROR_STATUS);
  });
}

run().catch((error: unknown) => {
  if (error instanceof UserError) printNotice(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : USER_ERROR_STATUS;
});
