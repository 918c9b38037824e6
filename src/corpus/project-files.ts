// What the files of examples and of sites share: one gzipped file a project, a header line, and a line a record.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeAtomically } from "../jobs/atomic-file.js";
import { UserError } from "../platform/errors.js";

export interface ProjectInfo {
  /** `owner+name`, which also names the project's file. */
  readonly project: string;
  readonly owner: string;
  /** `train`, `dev` or any other name. */
  readonly split: string;
}

export interface FileKind {
  /** What its records are called. */
  readonly records: string;
  readonly version: number;
  readonly suffix: string;
  /** The command that writes such files. */
  readonly writer: string;
}

/** Records with one fingerprint come from copies of one file or class. */
export interface Traceable {
  readonly file: string;
  readonly fingerprint?: string;
}

/** Whether the records of a file or class count as often as it was copied, or once. */
export type Copies = "keep" | "drop";

interface Header extends ProjectInfo {
  readonly format: string;
  readonly version: number;
  readonly count: number;
  readonly fingerprints?: readonly string[];
}

export interface ProjectFile<Item> extends ProjectInfo {
  readonly records: readonly Item[];
}

export const fileOf = ({ suffix }: FileKind, directory: string, project: string): string =>
  join(directory, project + suffix);

/** Takes a project's records one by one, and holds only their lines. */
export class ProjectWriter {
  readonly #lines: string[] = [];
  readonly #fingerprints = new Set<string>();

  constructor(private readonly kind: FileKind) {}

  add(record: Traceable): void {
    this.#lines.push(JSON.stringify(record));
    if (record.fingerprint !== undefined) this.#fingerprints.add(record.fingerprint);
  }

  /** Replaces the project's file atomically. `tables` go into its header. */
  write(directory: string, { project, owner, split }: ProjectInfo, tables: object): void {
    const { kind } = this;
    const header: Header = {
      format: `cipherpath-${kind.records}`,
      version: kind.version,
      project,
      owner,
      split,
      count: this.#lines.length,
      ...(this.#fingerprints.size > 0 && { fingerprints: [...this.#fingerprints] }),
      ...tables,
    };
    const text = [JSON.stringify(header), ...this.#lines, ""].join("\n");
    writeAtomically(fileOf(kind, directory, project), gzipSync(text));
  }
}

export function projectNamesIn({ suffix }: FileKind, directory: string): string[] {
  return readdirSync(directory)
    .filter((name) => name.endsWith(suffix))
    .sort()
    .map((name) => name.slice(0, -suffix.length));
}

/**
 * The projects of the given splits, in order of name. Where copies are dropped, the first project keeps its own, and
 * training projects come first whichever splits are asked for, so that no other split holds a copy of theirs.
 */
export function readProjectFiles<Tables, Stored, Item extends Traceable>(
  kind: FileKind,
  directory: string,
  splits: readonly string[],
  copies: Copies,
  restore: (stored: Stored, tables: Tables) => Item,
): ProjectFile<Item>[] {
  const keepers = new Map<string, ProjectInfo>();
  const projects = listProjects(kind, directory).flatMap((name) => {
    const file = fileOf(kind, directory, name);
    try {
      const { header, lines } = readLines(kind, file);
      const info = { project: header.project, owner: header.owner, split: header.split };
      for (const fingerprint of header.fingerprints ?? []) {
        const keeper = keepers.get(fingerprint);
        if (!keeper || (keeper.split !== "train" && info.split === "train")) keepers.set(fingerprint, info);
      }
      if (!splits.includes(info.split)) return [];
      return [{ info, records: lines.map((line) => restore(JSON.parse(line), header as Tables)) }];
    } catch (error) {
      throw new UserError(`cannot read ${file}: ${(error as Error).message}`);
    }
  });
  return projects.map(({ info, records }) => ({
    ...info,
    records: copies === "keep" ? records : firstCopies(records, (fingerprint) => keepers.get(fingerprint) === info),
  }));
}

function firstCopies<Item extends Traceable>(records: readonly Item[], isKept: (print: string) => boolean): Item[] {
  const firstFiles = new Map(records.toReversed().map(({ fingerprint, file }) => [fingerprint, file]));
  return records.filter(
    ({ fingerprint, file }) =>
      fingerprint === undefined || (isKept(fingerprint) && firstFiles.get(fingerprint) === file),
  );
}

function listProjects(kind: FileKind, directory: string): string[] {
  let names: string[];
  try {
    names = projectNamesIn(kind, directory);
  } catch {
    throw new UserError(`cannot read the folder ${directory}`);
  }
  if (names.length === 0)
    throw new UserError(`${directory} holds no ${kind.records}; write some with \`${kind.writer}\``);
  return names;
}

function readLines({ records, version }: FileKind, file: string): { header: Header; lines: string[] } {
  const [first = "", ...lines] = gunzipSync(readFileSync(file)).toString("utf8").trimEnd().split("\n");
  const header: Header = JSON.parse(first);
  if (header.format !== `cipherpath-${records}`) throw new Error(`not a file of ${records}`);
  if (header.version !== version) throw new Error(`its version is ${header.version}, not ${version}; mine it again`);
  if (header.count !== lines.length) throw new Error(`it holds ${lines.length} of ${header.count} ${records}`);
  return { header, lines };
}
