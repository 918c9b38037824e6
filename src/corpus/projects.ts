import { existsSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { isBinaryPath } from "../node/archives/paths.js";
import { binariesAmong, binariesIn } from "../node/binary-inputs.js";
import { isFolder, requireFolder, slashedRelative } from "../node/files.js";
import type { BinaryInput } from "../node/open-binary.js";
import { walkFiles } from "../node/source-files.js";
import { UserError } from "../platform/errors.js";
import { memoized } from "../platform/memoize.js";
import { EXPORTED_MANIFEST, folderOf, readManifest } from "./manifest.js";
import type { ProjectInfo } from "./project-files.js";

export interface SourceProject extends ProjectInfo {
  readonly root: string;
}

export interface BinaryProject extends ProjectInfo {
  readonly input: BinaryInput;
}

export interface Projects {
  readonly sources: readonly SourceProject[];
  readonly binaries: readonly BinaryProject[];
  /** The binaries that were left out, since they lie among source. */
  readonly binariesAmongSource: number;
  /** One line for each part of a folder of binaries that could not be listed. */
  readonly unreadable: readonly string[];
}

interface NamedInput {
  readonly project: string;
  readonly input: BinaryInput;
}

/**
 * A folder that `cipherpath corpus` wrote holds one project for each row of its manifest. Any other folder of source
 * is one project, and so is each binary. Those are of the given split.
 */
export function projectsIn(paths: readonly string[], split: string, prefersBinaries: boolean): Projects {
  const sources: SourceProject[] = [];
  const binaries: NamedInput[][] = [];
  const files: string[] = [];
  const unreadable: string[] = [];
  const infoOf = (project: string): ProjectInfo => ({ project, owner: project.split("+")[0] ?? project, split });
  let binariesAmongSource = 0;
  for (const path of paths) {
    const root = resolve(path);
    if (!isFolder(path)) {
      if (!isBinaryPath(path)) throw new UserError(`${path} is not a folder, an archive, a class file or a DEX file`);
      files.push(root);
      continue;
    }
    const listed = prefersBinaries ? [] : listedIn(root);
    const inputs =
      listed.length > 0 ? [] : binariesIn(root, prefersBinaries, (_, { message }) => unreadable.push(message));
    if (listed.length > 0) sources.push(...listed);
    else if (inputs.length > 0) binaries.push(inputs.map((input) => namedBelow(root, input)));
    else if (prefersBinaries) throw new UserError(`${path} holds no archive, class file or DEX file`);
    else {
      sources.push(
        listedIn(join(root, "..")).find((other) => other.root === root) ?? { ...infoOf(basename(root)), root },
      );
      binariesAmongSource += [...walkFiles(root, { accepts: isBinaryPath })].flat().length;
    }
  }
  binaries.push(binariesAmong(files).map((input) => ({ project: basename(input.name), input })));
  for (const { root } of sources) requireFolder(root);

  const places = new Map<string, string>();
  const isFirst = (project: string, place: string): boolean => {
    const other = places.get(project);
    if (other !== undefined && other !== place) throw new UserError(`${other} and ${place} have the same name`);
    places.set(project, place);
    return other === undefined;
  };
  return {
    sources: sources.filter(({ project, root }) => isFirst(project, root)),
    binaries: toldApart(binaries.flat())
      .filter(({ project, input }) => isFirst(project, input.name))
      .map(({ project, input }) => ({ ...infoOf(project), input })),
    binariesAmongSource,
    unreadable,
  };
}

function listedIn(folder: string): SourceProject[] {
  const manifest = join(folder, EXPORTED_MANIFEST);
  if (!existsSync(manifest)) return [];
  return readManifest(manifest).map(({ repo, owner, split }) => ({
    project: folderOf(repo),
    owner,
    split,
    root: join(folder, folderOf(repo)),
  }));
}

function namedBelow(folder: string, input: BinaryInput): NamedInput {
  return { project: slashedRelative(folder, input.name).replaceAll("/", "+") || basename(folder), input };
}

/** Each binary once. Many are called `base.apk`, so those of one name take the names of the folders that they differ in. */
function toldApart(binaries: readonly NamedInput[]): NamedInput[] {
  const byName = new Map<string, BinaryInput[]>();
  for (const { project, input } of new Map(binaries.map((one) => [one.input.name, one])).values()) {
    memoized(byName, project, () => []).push(input);
  }
  return [...byName].flatMap(([project, inputs]) => {
    if (inputs.length === 1) return inputs.map((input) => ({ project, input }));
    const parts = inputs.map(({ name }) => name.split(sep));
    const start = parts[0]?.findIndex((part, index) => parts.some((other) => other[index] !== part));
    return inputs.map((input) => ({ project: input.name.split(sep).slice(start).join("+"), input }));
  });
}
