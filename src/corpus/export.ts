import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { prepareOutputFolder } from "../jobs/output-folder.js";
import { requireFolder } from "../node/files.js";
import { UserError } from "../platform/errors.js";
import { type ExportedSources, exportSources } from "./export-sources.js";
import { fetchCommit, findClone, requireGit } from "./git.js";
import { EXPORTED_MANIFEST, folderOf, formatManifest, type ManifestRow, readManifest } from "./manifest.js";

export interface ExportOptions {
  readonly out: string;
  /** Read local clones from this folder, in place of fetching from GitHub. */
  readonly clones?: string | undefined;
}

export type ProjectOutcome =
  | ({ readonly kind: "exported" | "kept"; readonly repo: string } & ExportedSources)
  | { readonly kind: "failed"; readonly repo: string; readonly why: string };

/** Marks a project's folder as finished, and as ours to replace. */
interface Receipt extends ExportedSources {
  readonly commit: string;
}

const RECEIPT = ".cipherpath-export.json";

/** Work in progress lies beside the projects, because a rename is atomic only within one file system. */
const STAGING_PREFIX = ".cipherpath-staging-";

/** Exports each row to `out/owner+name`, yielding as it goes. One project's failure does not stop the others. */
export function* exportCorpus(rows: readonly ManifestRow[], options: ExportOptions): Generator<ProjectOutcome> {
  requireGit();
  if (options.clones !== undefined) requireFolder(options.clones);
  // A damaged manifest should stop the run before the first download.
  readExportedRows(options.out);
  const staging = createStaging(options.out);
  try {
    for (const row of rows) yield tryExportProject(row, options, staging);
  } finally {
    remove(staging);
  }
}

function tryExportProject(row: ManifestRow, options: ExportOptions, staging: string): ProjectOutcome {
  const scratch = join(staging, folderOf(row.repo));
  try {
    mkdirSync(scratch);
    const earlier = readReceipt(join(options.out, folderOf(row.repo)));
    const isFinished = earlier?.commit === row.commit;
    const { files, bytes, skipped } = isFinished ? earlier : exportProject(row, options, scratch);
    recordRow(row, options.out, scratch);
    return { kind: isFinished ? "kept" : "exported", repo: row.repo, files, bytes, skipped };
  } catch (error) {
    if (!(error instanceof UserError || isSystemError(error))) throw error;
    return { kind: "failed", repo: row.repo, why: error.message };
  } finally {
    remove(scratch);
  }
}

function exportProject({ repo, commit }: ManifestRow, { out, clones }: ExportOptions, scratch: string): Receipt {
  const gitDirectory = clones === undefined ? join(scratch, "git") : findClone(clones, repo, commit);
  if (clones === undefined) fetchCommit(gitDirectory, repo, commit);

  const staged = join(scratch, "new");
  mkdirSync(staged);
  const receipt: Receipt = { commit, ...exportSources(gitDirectory, commit, staged) };
  writeFileSync(join(staged, RECEIPT), `${JSON.stringify(receipt)}\n`);

  const folder = join(out, folderOf(repo));
  if (readReceipt(folder)) renameSync(folder, join(scratch, "old"));
  renameSync(staged, folder);
  return receipt;
}

/** Nothing if the folder's name is free. Throws if something else has taken it. */
function readReceipt(folder: string): Receipt | undefined {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) return undefined;
  try {
    const receipt: Receipt = JSON.parse(readFileSync(join(folder, RECEIPT), "utf8"));
    if (stats.isDirectory() && typeof receipt.commit === "string" && Array.isArray(receipt.skipped)) return receipt;
  } catch {
    // Without a readable receipt, the folder may be someone's work.
  }
  throw new UserError(`${folder} was not written by this command; move it away first`);
}

/** Runs after each project, so that an interrupted export can be mined as far as it got. */
function recordRow(row: ManifestRow, out: string, scratch: string): void {
  const recorded = readExportedRows(out);
  if (recorded.some((other) => isDeepStrictEqual(other, row))) return;
  const others = recorded.filter(({ repo }) => repo.toLowerCase() !== row.repo.toLowerCase());
  const staged = join(scratch, EXPORTED_MANIFEST);
  writeFileSync(staged, formatManifest([...others, row].sort((a, b) => (a.repo < b.repo ? -1 : 1))));
  renameSync(staged, join(out, EXPORTED_MANIFEST));
}

function readExportedRows(out: string): ManifestRow[] {
  const path = join(out, EXPORTED_MANIFEST);
  return existsSync(path) ? readManifest(path) : [];
}

/** Also clears what a killed run left behind. */
function createStaging(out: string): string {
  return prepareOutputFolder(out, () => {
    for (const name of readdirSync(out)) {
      const pid = name.startsWith(STAGING_PREFIX) && /-(\d+)-\w{6}$/.exec(name)?.[1];
      if (pid && hasEnded(Number(pid))) remove(join(out, name));
    }
    return mkdtempSync(join(out, `${STAGING_PREFIX}${process.pid}-`));
  });
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return isSystemError(error) && error.code === "ESRCH";
  }
}

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
