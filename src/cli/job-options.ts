import { type Command, Option } from "commander";
import type { PackageFilter } from "../checking/package-filter.js";
import { DEFAULT_BUDGET } from "../jobs/job.js";
import type { RunOptions } from "../jobs/runner.js";
import { numberParser, wholeNumberParser } from "./number-parsers.js";
import { printNotice } from "./output.js";
import { progressBar } from "./progress.js";

const MAX_JOBS = 1024;
/** Node itself takes about half of this. */
const MIN_MEGABYTES = 128;
/** A timer can run for 24 days. */
const MAX_SECONDS = 2_000_000;

/** The options of a command that runs jobs over source and binaries, as they are parsed. */
export interface JobOptions extends RunOptions {
  readonly binaries?: boolean;
  readonly package?: string[];
  readonly excludePackage?: string[];
}

export const jobsOption = (description = "how many inputs to work on at once (default: one for each core)"): Option =>
  new Option("--jobs <count>", description).argParser(wholeNumberParser(1, MAX_JOBS));

export function addJobOptions(command: Command): Command {
  const collect = (names: string, earlier: string[] = []): string[] => [...earlier, ...names.split(",")];
  return command
    .option("--binaries", "read a folder's binaries in place of its source, even if it holds both")
    .option("--package <name>", "take only this package and those below it; may be repeated", collect)
    .option("--exclude-package <name>", "leave out this package and those below it; may be repeated", collect)
    .addOption(jobsOption().conflicts("queue"))
    .option(
      "--timeout <seconds>",
      "stop an input that takes longer",
      numberParser(`a number above 0, up to ${MAX_SECONDS}`, (seconds) => seconds > 0 && seconds <= MAX_SECONDS),
      DEFAULT_BUDGET.seconds,
    )
    .option(
      "--memory <megabytes>",
      `stop an input whose worker takes more (default: ${DEFAULT_BUDGET.megabytes})`,
      wholeNumberParser(MIN_MEGABYTES),
    )
    .option("--queue <url>", "hand the inputs to `cipherpath worker`s, through the Redis at this redis:// URL");
}

/** The same options as the library takes them, reporting to standard error. */
export function forLibrary<Options extends JobOptions>(options: Options): Options & PackageFilter {
  const { package: packages, excludePackage: excludePackages } = options;
  return { ...options, packages, excludePackages, onProgress: progressBar(), onNotice: printNotice };
}
