import { join } from "node:path";
import { UserError } from "../platform/errors.js";
import { MODELS, type ModelName, type Reading } from "../study/design.js";
import type { Experiment } from "../study/experiment.js";
import { EXPERIMENTS } from "../study/experiments/all.js";
import { sweepOf, type Variations } from "../study/experiments/sweeps.js";
import { type Figure, PROTOCOLS, type Protocol, type StudyResults, type Verdict } from "../study/results.js";
import { type Running, runCells } from "../study/run-cells.js";
import { type SettingName, spelled } from "../study/settings.js";
import { Study, type StudyOptions } from "../study/study.js";
import { INCOMPLETE_STATUS, printLines, printNotice, shownPath } from "./output.js";
import { duration } from "./progress.js";
import { counted } from "./wording.js";

export interface StudyCommandOptions
  extends Omit<StudyOptions, "experiments" | "protocols" | "set">,
    Omit<Running, "report" | "onCell"> {
  readonly protocol?: Protocol;
  readonly set?: StudyOptions["set"];
  readonly vary?: Variations;
  readonly model?: ModelName;
  readonly reads?: Reading;
  readonly dryRun?: boolean;
}

/** Far above a sweep that could finish. */
const MAX_SWEEP_CELLS = 1000;

export async function runStudy(names: readonly string[], options: StudyCommandOptions): Promise<void> {
  const { protocol, set = {}, apps, appCalls } = options;
  if (appCalls !== undefined && apps === undefined) throw new UserError("--app-calls needs --apps");
  const experiments = experimentsOf(names, options);
  const study = await Study.open({ ...options, experiments, set, protocols: protocol ? [protocol] : PROTOCOLS });
  const { cells, waiting } = study;
  const expected = duration(waiting.reduce((sum, { seconds }) => sum + seconds, 0));
  const plan = `${waiting.length} of ${counted(cells.length, "cell")} to run: about ${expected} on two cores`;
  if (options.dryRun)
    return printLines([...waiting.map(({ seconds, label }) => `${duration(seconds).padStart(8)}  ${label}`), plan]);

  study.write();
  printNotice(plan);
  let ended = cells.length - waiting.length;
  await runCells(study, {
    ...options,
    report: printNotice,
    onCell: ({ label }, failure, secondsLeft) => {
      ended += 1;
      const outcome = failure === undefined ? "finished" : `failed: ${failure}`;
      printNotice(`${ended}/${cells.length} ${label} ${outcome}; about ${duration(secondsLeft)} left`);
    },
  });
  printLines([...summaryOf(study.write()), `The report is ${shownPath(join(study.out, "report.html"))}`]);
  if (study.failures.size > 0) process.exitCode = INCOMPLETE_STATUS;
}

function experimentsOf(names: readonly string[], options: StudyCommandOptions): readonly Experiment[] {
  const named = [...new Set(names)].map((name) => {
    const found = EXPERIMENTS.find((experiment) => experiment.name === name);
    if (found) return found;
    throw new UserError(`there is no experiment ${name}; there are ${EXPERIMENTS.map((one) => one.name).join(", ")}`);
  });
  if (options.vary) return [...named, usersSweep(options.vary, options)];
  if (options.model ?? options.reads) throw new UserError("--model and --reads describe a sweep, so they need --vary");
  return named.length > 0 ? named : EXPERIMENTS;
}

function usersSweep(
  variations: Variations,
  { model = "multi-hylstm", reads: chosen }: StudyCommandOptions,
): Experiment {
  const { reads: readable, uses } = MODELS[model];
  const reads = chosen ?? (readable[0] as Reading);
  if (!uses.includes("epochs")) throw new UserError(`${model} has no accuracy; run \`analogies\` with --set instead`);
  if (!readable.includes(reads)) throw new UserError(`${model} cannot read ${reads}, only ${readable.join(" or ")}`);
  const unused = Object.keys(variations).find((name) => !uses.includes(name as SettingName));
  if (unused) throw new UserError(`${model} has no use for ${spelled(unused)}`);
  const count = Object.values(variations).reduce((product, { length }) => product * length, 1);
  if (count > MAX_SWEEP_CELLS)
    throw new UserError(`the sweep has ${count} combinations, and the limit is ${MAX_SWEEP_CELLS}`);
  return sweepOf({ model, reads }, variations);
}

function summaryOf({ experiments, isReduced, preset }: StudyResults): string[] {
  const figures = experiments
    .flatMap(({ tables }) => tables.flatMap(({ rows }) => rows.flatMap(({ entries }) => entries)))
    .flatMap((entry) => PROTOCOLS.flatMap((protocol): Figure | [] => entry[protocol] ?? []));
  const reasons = figures.flatMap((figure) => (figure.status === "not run" ? figure.why : []));
  const findings = experiments.flatMap((experiment) => experiment.findings);
  return [
    ...findings.flatMap(({ claim, verdicts }) => [
      claim,
      ...PROTOCOLS.map((protocol) => `  ${protocol}: ${verdictText(verdicts[protocol])}`),
    ]),
    `${figures.length - reasons.length} of ${counted(figures.length, "figure")} measured`,
    ...[...new Set(reasons)].map((why) => `  ${reasons.filter((other) => other === why).length} not: ${why}`),
    ...(isReduced
      ? [`This run (${preset.name}) is smaller than the papers'. The report says how, for each figure.`]
      : []),
  ];
}

function verdictText(
  { outcome, difference, interval, isReduced, unequal }: Verdict = { outcome: "not run", isReduced: false },
): string {
  if (difference === undefined) return outcome;
  const points = (share: number): string => `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;
  const range = interval ? ` (${interval.map(points).join(" to ")})` : "";
  const caveat = unequal ? `, not like for like (${unequal.join("; ")})` : "";
  return `${outcome}, ${points(difference)} points${range}${isReduced ? ", in a reduced run" : ""}${caveat}`;
}
