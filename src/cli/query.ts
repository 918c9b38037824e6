import type { CompleteOptions, Engine } from "../completion/engine.js";
import type { Completion } from "../completion/results.js";
import { createEngine, loadFile } from "../node/create-engine.js";
import { canonicalPath, requireFolder } from "../node/files.js";
import { listProjectFiles } from "../node/project.js";
import { targetSettingFor } from "../node/project-config.js";
import { listAnalysedFiles, readSource } from "../node/source-files.js";
import { offsetOf, parseLocation } from "./location.js";
import { printNotice } from "./output.js";
import type { QueryOptions } from "./query-options.js";
import { counted } from "./wording.js";

/** Loads the project around `FILE:LINE:COLUMN` and asks about that place. What is missing goes to standard error. */
export async function query<Answer extends Completion>(
  argument: string,
  { root, model, top }: QueryOptions,
  ask: (engine: Engine, path: string, offset: number, options: CompleteOptions) => Answer | undefined,
): Promise<Answer | undefined> {
  const location = parseLocation(argument);
  const text = readSource(location.path);
  const offset = offsetOf(location, text);
  if (root !== undefined) requireFolder(root);
  const engine = await createEngine({ model });

  // Under a second name the file would declare each of its classes twice.
  const path = canonicalPath(location.path);
  const others = new Set(
    (root === undefined ? listProjectFiles(path, text) : listAnalysedFiles(root)).map(canonicalPath),
  );
  others.delete(path);
  for (const other of others) {
    const problem = loadFile(engine, other);
    if (problem) printNotice(`skipped a file: ${problem.message}`);
  }
  engine.setFile(path, text);

  const answer = ask(engine, path, offset, { top, target: targetSettingFor(path) });
  const { skipped } = engine;
  if (skipped > 0) printNotice(`skipped ${counted(skipped, "method")} that could not be analysed`);
  if (!answer) printNotice(`no suggestions: ${argument} is not in a cryptography call, or on an empty line after one`);
  else if (answer.suggestions.length === 0) printNotice("no suggestions: nothing secure fits here");
  return answer;
}
