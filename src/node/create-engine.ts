import { Engine } from "../completion/engine.js";
import type { Reread } from "../frontends/java/source-file.js";
import { UserError } from "../platform/errors.js";
import { loadAsset } from "./assets.js";
import { readUserFile, requireFolder } from "./files.js";
import { listAnalysedFiles, readSource } from "./source-files.js";

export interface CreateEngineOptions {
  /** A folder whose Java, `.properties` and build files are added, each under its absolute path. */
  readonly root?: string | undefined;
  /** The path of a model to use in place of the shipped one. */
  readonly model?: string | undefined;
  /** Is told of each file under `root` that is unreadable or too large. */
  readonly onSkippedFile?: ((problem: UserError) => void) | undefined;
}

/** Makes an engine from the shipped data. Rejects with a `UserError` if `root` or `model` cannot be used. */
export async function createEngine({ root, model, onSkippedFile }: CreateEngineOptions = {}): Promise<Engine> {
  if (root !== undefined) requireFolder(root);
  const engine = await (model === undefined ? Engine.create({ loadAsset }) : withModel(model));
  for (const path of root === undefined ? [] : listAnalysedFiles(root)) {
    const problem = loadFile(engine, path);
    if (problem) onSkippedFile?.(problem);
  }
  return engine;
}

/** Gives the engine a file as it is on disk. If that cannot be read, the engine forgets it and the cause is returned. */
export function loadFile(engine: Engine, path: string, reread?: Reread): UserError | undefined {
  try {
    engine.setFile(path, readSource(path), reread);
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    engine.removeFile(path);
    return error;
  }
}

async function withModel(path: string): Promise<Engine> {
  const model = readUserFile(path);
  try {
    return await Engine.create({ loadAsset, model });
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${path}: ${error.message}`, { cause: error }) : error;
  }
}
