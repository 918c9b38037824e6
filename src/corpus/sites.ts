import { stored } from "../platform/memoize.js";
import type { Site } from "../representations/site.js";
import {
  type Copies,
  type FileKind,
  fileOf,
  type ProjectInfo,
  ProjectWriter,
  readProjectFiles,
} from "./project-files.js";

export interface SiteProject extends ProjectInfo {
  readonly sites: readonly Site[];
}

export const SITES_SUFFIX = ".sites.gz";

const SITES: FileKind = {
  records: "sites",
  version: 1,
  suffix: SITES_SUFFIX,
  writer: "cipherpath mine --representations",
};

/** A stored site names each token by its index here. */
interface Tables {
  readonly tokens: readonly string[];
}

export const sitesFileOf = (directory: string, project: string): string => fileOf(SITES, directory, project);

/** The sites of one project, in the form in which they are stored. */
export class SiteWriter {
  readonly #file = new ProjectWriter(SITES);
  readonly #indices = new Map<string, number>();

  add(site: Site): void {
    const indices = this.#indices;
    this.#file.add(translated(site, (token) => indices.get(token) ?? stored(indices, token, indices.size)));
  }

  /** Replaces the project's file in `directory` atomically. */
  write(directory: string, info: ProjectInfo): void {
    this.#file.write(directory, info, { tokens: [...this.#indices.keys()] } satisfies Tables);
  }
}

export function writeSites(directory: string, info: ProjectInfo, sites: readonly Site[]): void {
  const writer = new SiteWriter();
  for (const site of sites) writer.add(site);
  writer.write(directory, info);
}

/** The projects of the given splits, in order of name. The papers' protocol keeps copies, and the strict one drops them. */
export function readSites(directory: string, splits: readonly string[], copies: Copies): SiteProject[] {
  return readProjectFiles(SITES, directory, splits, copies, restoreSite).map(({ records, ...info }) => ({
    ...info,
    sites: records,
  }));
}

function restoreSite(site: Site<number>, { tokens }: Tables): Site {
  return translated(site, (index) => {
    const token = tokens[index];
    if (token === undefined) throw new Error(`the site at ${site.file}:${site.line} names a token that is not there`);
    return token;
  });
}

function translated<From, To>(site: Site<From>, translate: (token: From) => To): Site<To> {
  const { label, bytecode, slice, paths, allPaths, histories, ...rest } = site;
  const each = (sequence: readonly From[]): To[] => sequence.map((token) => translate(token));
  return {
    ...rest,
    label: translate(label),
    ...(bytecode && { bytecode: each(bytecode) }),
    ...(slice && { slice: each(slice) }),
    ...(paths && { paths: paths.map(each) }),
    ...(allPaths && { allPaths: allPaths.map(each) }),
    ...(histories && { histories: histories.map(each) }),
  };
}
