import { existsSync } from "node:fs";
import { formatBaseline, withoutBaselined } from "../../checking/baseline.js";
import { writeAtomically } from "../../jobs/atomic-file.js";
import { type CheckPathsOptions, type CheckPathsResult, checkPaths, readBaseline } from "../../node/check-paths.js";
import { UserError } from "../../platform/errors.js";
import { printJson, printLines, printNotice } from "../output.js";
import { counted } from "../wording.js";

const JSON_VERSION = 1;
const FINDINGS_STATUS = 1;
const FAILURE_STATUS = 2;

export interface CheckCommandOptions extends CheckPathsOptions {
  readonly format: "text" | "json" | "sarif";
  readonly writeBaseline?: string;
}

export async function runCheck(paths: readonly string[], options: CheckCommandOptions): Promise<void> {
  try {
    const { format, writeBaseline } = options;
    const result = await (writeBaseline === undefined
      ? checkPaths(paths, options)
      : acceptFindings(paths, options, writeBaseline));
    // Set first, since a reader that leaves early ends the process.
    if (result.findings.length > 0) process.exitCode = FINDINGS_STATUS;
    else if (result.counts.skippedInputs > 0) process.exitCode = FAILURE_STATUS;
    if (format === "json") printJson({ version: JSON_VERSION, ...result });
    else if (format === "sarif") printJson((await import("./sarif.js")).sarifOf(result));
    else printLines((await import("./text.js")).renderResult(result));
  } catch (error) {
    if (error instanceof UserError) throw error;
    // Node's own status for a crash is the one that means findings.
    console.error(error);
    process.exitCode = FAILURE_STATUS;
  }
}

async function acceptFindings(
  paths: readonly string[],
  options: CheckPathsOptions,
  file: string,
): Promise<CheckPathsResult> {
  if (existsSync(file)) requireBaseline(file);
  const result = await checkPaths(paths, { ...options, baseline: undefined });
  if (result.counts.skippedInputs > 0) {
    printNotice(`did not write ${file}, since it would lack the findings of what was skipped`);
    return result;
  }
  writeAtomically(file, formatBaseline(result.findings));
  printNotice(`wrote ${counted(result.findings.length, "finding")} to ${file}`);
  return withoutBaselined(result, new Set(result.findings.map(({ fingerprint }) => fingerprint)));
}

function requireBaseline(file: string): void {
  try {
    readBaseline(file);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${error.message}. Remove it to write a new baseline.`) : error;
  }
}
