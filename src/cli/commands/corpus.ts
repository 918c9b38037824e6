import type { Command } from "commander";
import type { ExportOptions, ProjectOutcome } from "../../corpus/export.js";
import type { ManifestRow } from "../../corpus/manifest.js";
import { UserError } from "../../platform/errors.js";
import { INCOMPLETE_STATUS, printLines, printNotice } from "../output.js";
import { counted } from "../wording.js";

interface CorpusOptions extends ExportOptions {
  readonly split?: string;
}

export function addCorpusCommand(program: Command): void {
  program
    .command("corpus")
    .description("export the source files of the repositories in a manifest")
    .argument("<MANIFEST>", "a tab-separated file with the columns repo, commit and split")
    .requiredOption("--out <dir>", "write each project to dir/owner+name; a rerun skips the finished ones")
    .option("--clones <dir>", "read the clones dir/owner+name or dir/owner/name in place of fetching from GitHub")
    .option("--split <name>", "export only this split")
    .action(runCorpus);
}

async function runCorpus(manifest: string, options: CorpusOptions): Promise<void> {
  const { readManifest } = await import("../../corpus/manifest.js");
  const { exportCorpus } = await import("../../corpus/export.js");
  const rows = selectRows(readManifest(manifest), manifest, options.split);

  const total = { exported: 0, kept: 0, failed: 0, files: 0, bytes: 0, skipped: 0 };
  for (const outcome of exportCorpus(rows, options)) {
    printOutcome(outcome);
    total[outcome.kind] += 1;
    if (outcome.kind === "failed") continue;
    total.files += outcome.files;
    total.bytes += outcome.bytes;
    total.skipped += outcome.skipped.length;
  }
  printLines([
    `Projects: ${total.exported} exported, ${total.kept} already there, ${total.failed} failed`,
    `Files: ${total.files} (${(total.bytes / 1e6).toFixed(1)} MB), ${total.skipped} skipped`,
  ]);
  if (total.failed > 0) process.exitCode = INCOMPLETE_STATUS;
}

function selectRows(rows: readonly ManifestRow[], manifest: string, split: string | undefined): ManifestRow[] {
  if (rows.length === 0) throw new UserError(`${manifest} lists no repositories`);
  const selected = rows.filter((row) => split === undefined || row.split === split);
  if (selected.length > 0) return selected;
  const splits = [...new Set(rows.map((row) => row.split))];
  throw new UserError(`${manifest} has no split named ${split}; it has ${splits.join(", ")}`);
}

function printOutcome(outcome: ProjectOutcome): void {
  if (outcome.kind === "failed") {
    printNotice(`${outcome.repo}: ${outcome.why}`);
    return;
  }
  const { repo, kind, files, skipped } = outcome;
  printLines([`${repo}: ${counted(files, "file")}${kind === "kept" ? ", already there" : ""}`]);
  for (const { path, why } of skipped) printNotice(`${repo}: skipped ${path}: ${why}`);
}
