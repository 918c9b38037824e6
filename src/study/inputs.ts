// The files that a study reads, and their fingerprints.

import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { SITES_SUFFIX, type SiteProject } from "../corpus/sites.js";
import { contentOf } from "../jobs/file-state.js";
import { accessing, requireFolder } from "../node/files.js";
import { CODE_MODELS } from "../training/pretrained/load.js";
import { type Cell, readsSource } from "./design.js";
import type { SourceInputs } from "./learner.js";
import { isUsable } from "./protocols.js";

export interface InputOptions {
  readonly data: string;
  /** A folder of the test apps' sites. */
  readonly apps?: string | undefined;
  /** A table of the calls to ask of them. */
  readonly appCalls?: string | undefined;
  /** The folder that holds the source of each project of `data`. */
  readonly sources?: string | undefined;
  readonly codebert?: string | undefined;
  readonly graphcodebert?: string | undefined;
}

export interface Fingerprinted {
  /** Of the files' content. */
  readonly fingerprint: string;
}

export interface AppInputs {
  readonly folder: string;
  readonly calls?: string | undefined;
}

/** What one cell reads. Paths are absolute, since a worker may have another working folder. */
export interface CellInputs {
  readonly data: { readonly folder: string } & Fingerprinted;
  readonly apps?: (AppInputs & Fingerprinted) | undefined;
  readonly source?: (SourceInputs & Fingerprinted) | undefined;
}

export function fingerprintOfSites(folder: string, ...more: readonly string[]): string {
  return contentOf([...filesIn(folder).filter((file) => file.endsWith(SITES_SUFFIX)), ...more]);
}

export function inputsOf(options: InputOptions, projects: readonly SiteProject[]): (cell: Cell) => CellInputs {
  const folder = resolve(options.data);
  const data = { folder, fingerprint: fingerprintOfSites(folder) };
  const apps = options.apps === undefined ? undefined : appInputs(resolve(options.apps), options.appCalls);
  const sources = options.sources === undefined ? undefined : sourceInputs(resolve(options.sources), options, projects);
  return (cell) => ({
    data,
    apps: cell.model === "multi-hylstm" ? apps : undefined,
    source: readsSource(cell) ? sources?.[cell.model as CodeModel] : undefined,
  });
}

function appInputs(folder: string, table: string | undefined): CellInputs["apps"] {
  const calls = table === undefined ? [] : [resolve(table)];
  return { folder, calls: calls[0], fingerprint: fingerprintOfSites(folder, ...calls) };
}

type CodeModel = keyof typeof CODE_MODELS;

function sourceInputs(
  sources: string,
  options: InputOptions,
  projects: readonly SiteProject[],
): Record<CodeModel, CellInputs["source"]> {
  requireFolder(sources);
  const files = projects.flatMap(({ project, sites }) =>
    sites.filter(isUsable).map(({ file }) => join(sources, project, file)),
  );
  const ofSources = contentOf([...new Set(files)]);
  const inputFor = (model: CodeModel): CellInputs["source"] => {
    const named = options[model] ?? CODE_MODELS[model];
    if (!existsSync(named)) return { sources, checkpoint: named, fingerprint: ofSources };
    return { sources, checkpoint: resolve(named), fingerprint: ofSources + contentOf(filesIn(resolve(named))) };
  };
  return { codebert: inputFor("codebert"), graphcodebert: inputFor("graphcodebert") };
}

const filesIn = (folder: string): string[] =>
  accessing(folder, () => readdirSync(folder))
    .sort()
    .map((name) => join(folder, name));
