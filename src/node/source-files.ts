import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { MAX_FILE_CHARACTERS } from "../completion/limits.js";
import { isSupportFile } from "../completion/support-files.js";
import { UserError } from "../platform/errors.js";
import {
  accessing,
  canonicalPath,
  isLink,
  isWithin,
  readUserFile,
  selfAndAncestors,
  slashedRelative,
} from "./files.js";

const SKIPPED_FOLDERS = new Set([".git", "node_modules"]);
/** UTF-8 spends at most three bytes on a UTF-16 unit, so a larger file can be refused unread. */
const MAX_FILE_BYTES = 3 * MAX_FILE_CHARACTERS;

interface Gitignore {
  readonly folder: string;
  readonly rules: Ignore;
}

interface Folder {
  readonly path: string;
  /** Those of the folders above it, innermost first. */
  readonly gitignores: readonly Gitignore[];
}

export interface WalkOptions {
  /** Which files to yield, by their names. */
  accepts(name: string): boolean;
  /** Files and folders that it refuses are passed over. */
  isWanted?(path: string): boolean;
  /** A folder above the root. Its `.gitignore` and those between count too, unless they ignore the root itself. */
  readonly top?: string;
  /** Set to take no notice of `.gitignore` files. */
  readonly includesIgnored?: boolean;
  /** Set to pass over every symbolic link, so that nothing outside the root is read. */
  readonly skipsLinks?: boolean;
  /** Is told of each folder just before it is listed. */
  onFolder?(path: string): void;
  /** Both are told of folders, and of files that would have been accepted. */
  onIgnored?(path: string): void;
  onUnreadable?(path: string, problem: Error): void;
}

/** Whether the analysis reads a file of this name. */
export const isAnalysed = (name: string): boolean => name.endsWith(".java") || isSupportFile(name);

/** The sorted absolute paths of the Java files under `root`, less those that its `.gitignore` files exclude. */
export function listJavaFiles(root: string, onUnreadable?: WalkOptions["onUnreadable"]): string[] {
  return [...walkJavaFiles(root, { onUnreadable })].flat().sort();
}

/** The same with the `.properties` and build files, which is all that the engine reads. */
export function listAnalysedFiles(root: string, onUnreadable?: WalkOptions["onUnreadable"]): string[] {
  return [...walkFiles(root, { accepts: isAnalysed, onUnreadable })].flat().sort();
}

export function walkJavaFiles(root: string, options: Omit<WalkOptions, "accepts"> = {}): Generator<string[]> {
  return walkFiles(root, { ...options, accepts: (name) => name.endsWith(".java") });
}

/** Yields the files of one folder at a time, even if it has none, so that a caller can pause in any tree. */
export function* walkFiles(root: string, options: WalkOptions): Generator<string[]> {
  const { accepts, isWanted = () => true, top = resolve(root), onIgnored, onUnreadable } = options;
  const attempt = <Result>(path: string, access: () => Result, isTold = true): Result | undefined => {
    try {
      return accessing(path, access);
    } catch (problem) {
      if (isTold) onUnreadable?.(path, problem as Error);
      return undefined;
    }
  };
  const realRoot = canonicalPath(root);
  const visited = new Set<string>();
  const folders: Folder[] = [{ path: resolve(root), gitignores: gitignoresAbove(resolve(root), top, options) }];
  // Links wait until last, so that a folder with two names is listed under its own.
  const linkedFolders: Folder[] = [];
  for (let folder = folders.pop(); folder; folder = folders.pop() ?? linkedFolders.pop()) {
    const realPath = canonicalPath(folder.path);
    const isAboveRoot = realPath !== realRoot && isWithin(realRoot, realPath);
    if (visited.has(realPath) || isAboveRoot) continue;
    visited.add(realPath);

    const folderPath = folder.path;
    options.onFolder?.(folderPath);
    const listed = attempt(folderPath, () => readdirSync(folderPath, { withFileTypes: true })) ?? [];
    const entries = options.skipsLinks ? listed.filter((entry) => !entry.isSymbolicLink()) : listed;
    const hasGitignore = !options.includesIgnored && entries.some((entry) => entry.name === ".gitignore");
    const gitignores = [...(hasGitignore ? gitignoreOf(folderPath) : []), ...folder.gitignores];
    const files: string[] = [];
    for (const entry of entries) {
      const isAccepted = accepts(entry.name);
      if ((entry.isFile() && !isAccepted) || SKIPPED_FOLDERS.has(entry.name)) continue;
      const path = join(folderPath, entry.name);
      if (!isWanted(path)) continue;
      const target = entry.isSymbolicLink() ? attempt(path, () => statSync(path), isAccepted) : entry;
      if (!target || !(target.isDirectory() || (target.isFile() && isAccepted))) continue;
      // A program loads its settings whether or not they are under version control.
      const isSettings = target.isFile() && entry.name.endsWith(".properties");
      if (!isSettings && isIgnored(path, target.isDirectory(), gitignores)) onIgnored?.(path);
      else if (target.isFile()) files.push(path);
      else (entry.isSymbolicLink() ? linkedFolders : folders).push({ path, gitignores });
    }
    yield files;
  }
}

/** Reads a source file as UTF-8, without its byte order mark. */
export function readSource(path: string): string {
  const text = new TextDecoder().decode(readUserFile(path, MAX_FILE_BYTES));
  if (text.length > MAX_FILE_CHARACTERS) {
    throw new UserError(`${path} is too large (${text.length} characters, and the limit is ${MAX_FILE_CHARACTERS})`);
  }
  return text;
}

/** Read as UTF-8, a file in UTF-16 would mention no crypto class, and so pass for clean. */
export function readText(path: string): string {
  const text = readSource(path);
  if (text.slice(0, 64).includes("\0")) throw new UserError(`${path} is not UTF-8 text`);
  return text;
}

/** For a file that was readable. Whoever watches the disk will tell if it has gone. */
export function rereadSource(path: string): string {
  try {
    return readSource(path);
  } catch {
    return "";
  }
}

function isIgnored(path: string, isFolder: boolean, gitignores: readonly Gitignore[]): boolean {
  for (const { folder, rules } of gitignores) {
    const { ignored, unignored } = rules.test(slashedRelative(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function gitignoresAbove(root: string, top: string, { skipsLinks }: WalkOptions): Gitignore[] {
  const folders = selfAndAncestors(root).filter((folder) => folder !== root && isWithin(folder, top));
  const gitignores = folders
    .filter((folder) => !skipsLinks || !isLink(join(folder, ".gitignore")))
    .flatMap(gitignoreOf);
  return isIgnored(root, true, gitignores) ? [] : gitignores;
}

function gitignoreOf(folder: string): Gitignore[] {
  try {
    const patterns = readSource(join(folder, ".gitignore"));
    return [{ folder, rules: ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns) }];
  } catch {
    return [];
  }
}
