import { prepareOutputFolder } from "../jobs/output-folder.js";
import type { Candidate, Example } from "../models/context.js";
import { memoized } from "../platform/memoize.js";
import {
  type FileKind,
  fileOf,
  type ProjectInfo,
  ProjectWriter,
  projectNamesIn,
  readProjectFiles,
  type Traceable,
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

/** The examples of one project, in the form in which they are stored. */
export class ExampleWriter {
  readonly #file = new ProjectWriter(EXAMPLES);
  readonly #candidates: Candidate[] = [];
  readonly #indices = new Map<string, Map<string, number>>();

  add(example: Example & Traceable): void {
    const stored: StoredExample = { ...example, candidates: example.candidates.map((one) => this.#indexOf(one)) };
    this.#file.add(stored);
  }

  /** Replaces the project's file in `directory` atomically. */
  write(directory: string, info: ProjectInfo): void {
    this.#file.write(directory, info, { candidates: this.#candidates } satisfies Tables);
  }

  #indexOf({ token, features }: Candidate): number {
    const byFeatures = memoized(this.#indices, token, () => new Map<string, number>());
    return memoized(byFeatures, JSON.stringify(features), () => this.#candidates.push({ token, features }) - 1);
  }
}

export function writeProject(directory: string, info: ProjectInfo, examples: readonly (Example & Traceable)[]): void {
  const writer = new ExampleWriter();
  for (const example of examples) writer.add(example);
  writer.write(directory, info);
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
