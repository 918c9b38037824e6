import type { MiningResult } from "../../corpus/mine-jobs.js";
import type { Projects } from "../../corpus/projects.js";
import type { Outcome, Skip } from "../../jobs/job.js";
import { memoized } from "../../platform/memoize.js";
import { binariesLeftOut, counted, someOf } from "../wording.js";

const CAUSES: Readonly<Record<Skip["cause"], string>> = {
  time: "past the time budget",
  memory: "past the memory budget",
  unreadable: "that could not be read or written",
  failure: "that failed",
};

/** Adds up outcomes as they come, and keeps none. Their order makes no difference. */
export class MiningSummary {
  readonly #total = {
    projects: 0,
    reused: 0,
    examples: 0,
    files: 0,
    duplicateFiles: 0,
    classes: 0,
    skippedMethods: 0,
    unreadable: 0,
  };
  /** By their last character, since one `Set` holds at most 2^24. */
  readonly #fingerprints = new Map<string, Set<string>>();
  readonly #skipped = new Map<string, string[]>();

  constructor(private readonly projects: Projects) {}

  get hasSkipped(): boolean {
    return this.#skipped.size > 0;
  }

  add(project: string, outcome: Outcome<MiningResult>): void {
    if (outcome.status === "skipped") return void memoized(this.#skipped, outcome.cause, () => []).push(project);
    const { fingerprints = [], unreadable } = outcome.result;
    const total = this.#total;
    for (const count of ["examples", "files", "duplicateFiles", "skippedMethods"] as const)
      total[count] += outcome.result[count] ?? 0;
    total.projects += 1;
    total.reused += Number(outcome.status === "reused");
    total.unreadable += unreadable.length;
    total.classes += fingerprints.length;
    for (const one of fingerprints) memoized(this.#fingerprints, one.slice(-1), () => new Set<string>()).add(one);
  }

  lines(): string[] {
    const { projects, reused, examples, files, duplicateFiles, classes, skippedMethods, unreadable } = this.#total;
    const { sources, binaries, binariesAmongSource } = this.projects;
    const distinct = [...this.#fingerprints.values()].reduce((sum, { size }) => sum + size, 0);
    const origins = [
      ...(sources.length > 0 ? [counted(files, "file")] : []),
      ...(binaries.length > 0 ? [counted(classes, "class", "classes")] : []),
    ];
    const leftOut = [
      ...(sources.length > 0 ? [counted(duplicateFiles, "duplicate file")] : []),
      counted(unreadable + this.projects.unreadable.length, "unreadable file"),
      `${counted(skippedMethods, "method")} that could not be analysed`,
      ...(binariesAmongSource > 0 ? [binariesLeftOut(binariesAmongSource)] : []),
    ];
    return [
      `Examples: ${examples}, from ${origins.join(" and ")} of ${counted(projects, "project")}`,
      ...(classes > distinct
        ? [`Copies: ${classes - distinct} of those classes, which train and eval count once`]
        : []),
      `Left out: ${leftOut.join(", ")}`,
      ...(reused > 0 ? [`Unchanged since an earlier run: ${counted(reused, "project")}`] : []),
      ...Object.entries(CAUSES).flatMap(([cause, words]) => {
        const names = this.#skipped.get(cause);
        return names ? [`Skipped: ${counted(names.length, "project")} ${words}: ${someOf(names)}`] : [];
      }),
    ];
  }
}
