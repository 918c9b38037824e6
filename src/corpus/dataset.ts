import { prepareOutputFolder } from "../jobs/output-folder.js";
import type { Candidate, Example } from "../models/context.js";
import {
  type FileKind,
  fileOf,
  type ProjectInfo,
  projectNamesIn,
  readProjectFiles,
  type Traceable,
  writeProjectFile,
} from "./project-files.js";

export interface Project extends ProjectInfo {
  readonly examples: readonly Example[];
}

const EXAMPLES: FileKind = { records: "examples", version: 1, suffix: ".jsonl.gz", writer: "cipherpath mine" };

/** Candidates repeat from call to call, so each is written, and held in memory, once. */
interface Tables {
  readonly candidates: readonly Candidate[];
}

type StoredExample = Omit<Example, "candidates"> & { readonly candidates: readonly number[] };

export const examplesFileOf = (directory: string, project: string): string => fileOf(EXAMPLES, directory, project);

/** Replaces the project's file in `directory` atomically. */
export function writeProject(directory: string, info: ProjectInfo, examples: readonly (Example & Traceable)[]): void {
  const candidates: Candidate[] = [];
  const indices = new Map<string, number>();
  const intern = ({ token, features }: Candidate): number => {
    const key = JSON.stringify([token, features]);
    const index = indices.get(key) ?? candidates.push({ token, features }) - 1;
    indices.set(key, index);
    return index;
  };
  const stored = examples.map((example): StoredExample => ({ ...example, candidates: example.candidates.map(intern) }));
  writeProjectFile(EXAMPLES, directory, info, { candidates } satisfies Tables, stored);
}

/** Makes the folder if it is missing, and names the projects that it already holds. */
export function openDataset(directory: string): string[] {
  return prepareOutputFolder(directory, () => projectNamesIn(EXAMPLES, directory));
}

/** The projects of the given splits, in order of name. A class that several binaries hold counts once. */
export function readProjects(directory: string, splits: readonly string[]): Project[] {
  return readProjectFiles(EXAMPLES, directory, splits, "drop", restoreExample).map(({ records, ...info }) => ({
    ...info,
    examples: records,
  }));
}

function restoreExample(stored: StoredExample, tables: Tables): Example {
  const candidates = stored.candidates.flatMap((index) => tables.candidates[index] ?? []);
  if (candidates.length !== stored.candidates.length || candidates[stored.label] === undefined) {
    throw new Error(`the example at ${stored.file}:${stored.line} names a candidate that is not there`);
  }
  return { ...stored, candidates };
}
