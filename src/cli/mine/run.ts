import { setFlagsFromString } from "node:v8";
import { type MineOptions, mine } from "../../corpus/mine.js";
import { projectsIn } from "../../corpus/projects.js";
import type { JobOptions } from "../job-options.js";
import { hasProgressBar, INCOMPLETE_STATUS, printLines, printNotice } from "../output.js";
import { counted, someOf } from "../wording.js";
import { MiningSummary } from "./summary.js";

export type MineCommandOptions = MineOptions & JobOptions & { readonly split: string };

/**
 * A lone binary is mined in this process, in seconds. Inlining would add half as much CPU time again and never pay it
 * back, and the heap would grow to four times what is live. V8 would also mistake the garbage of searches for
 * long-lived data, and put it where only a full collection frees it.
 */
const V8_FLAGS = ["--no-turbo-inlining", "--heap-growing-percent=60", "--no-allocation-site-pretenuring"];

export async function runMine(paths: readonly string[], options: MineCommandOptions): Promise<void> {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  const projects = projectsIn(paths, options.split, options.binaries ?? false);
  const total = projects.sources.length + projects.binaries.length;
  const summary = new MiningSummary(projects);
  const tellOf = (problems: readonly string[]): void => {
    for (const problem of problems) printNotice(`skipped: ${problem}`);
  };
  tellOf(projects.unreadable);

  let finished = 0;
  const stale = await mine(projects, options, (project, outcome) => {
    summary.add(project, outcome);
    finished += 1;
    const progress = `${finished}/${total} ${project}`;
    if (outcome.status === "skipped") return printNotice(`${progress} skipped: ${outcome.why}`);
    tellOf(outcome.result.unreadable);
    if (outcome.status === "done" && !hasProgressBar())
      printNotice(`${progress}: ${counted(outcome.result.examples, "example")}`);
  });
  if (stale.length > 0) {
    printNotice(
      `${options.out} also holds ${counted(stale.length, "project")} from an earlier run, which train and eval will read: ${someOf(stale)}`,
    );
  }
  printLines(summary.lines());
  if (summary.hasSkipped) process.exitCode = INCOMPLETE_STATUS;
}
