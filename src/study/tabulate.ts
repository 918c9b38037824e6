// Fills an experiment's tables from the finished cells.

import { shortName } from "../embeddings/token-names.js";
import { estimateAccuracy, estimateDifference, type Scores } from "../training/confidence.js";
import type { CaseStudy } from "./cases/load.js";
import { contextsOf } from "./cell/encoding.js";
import type { CellResult } from "./cell-store.js";
import { countsInSet } from "./design.js";
import { type Claim, type Experiment, type Measure, shareOf } from "./experiment.js";
import { notRun, type PlannedCell } from "./plan.js";
import {
  type CaseResult,
  type ExperimentResult,
  type Figure,
  type NotRun,
  PROTOCOLS,
  type Protocol,
  type Verdict,
} from "./results.js";
import { type SettingName, spelled } from "./settings.js";
import { scoresOf } from "./tallies.js";

export interface FinishedCell extends Omit<PlannedCell, "status"> {
  readonly status: "finished";
  readonly result: CellResult;
}

export type LookUp = (measure: Measure, protocol: Protocol) => FinishedCell | NotRun;

export function tabulate(experiment: Experiment, lookUp: LookUp, studies: readonly CaseStudy[]): ExperimentResult {
  const { name, title, tables, claims = [], compared } = experiment;
  return {
    name,
    title,
    tables: tables.map((table) => ({
      ...table,
      rows: table.rows.map(({ label, entries }) => ({
        label,
        entries: entries.map(({ measure, published }) => ({
          published,
          ...(measure && byProtocol((protocol) => figureOf(measure, lookUp(measure, protocol)))),
        })),
      })),
    })),
    cases: compared ? studies.map((study) => caseResultOf(study, compared[study.compares], lookUp)) : [],
    findings: claims.map((claim) => ({
      claim: claim.claim,
      published: shareOf(claim.points),
      verdicts: byProtocol((protocol) => verdictOf(claim, protocol, lookUp)),
    })),
  };
}

const byProtocol = <Value>(valueFor: (protocol: Protocol) => Value): Partial<Record<Protocol, Value>> =>
  Object.fromEntries(PROTOCOLS.map((protocol) => [protocol, valueFor(protocol)]));

function figureOf(measure: Measure, found: FinishedCell | NotRun): Figure {
  if (found.status === "not run") return found;
  const origin = { status: "measured", cell: found.id, reduced: found.reduced } as const;
  if (measure.analogy !== undefined) {
    const { rank, missing = [] } = found.result.analogies?.[measure.analogy] ?? {};
    if (rank === undefined) return notRun(`the vocabulary lacks ${missing.map(shortName).join(" and ")}`);
    return { ...origin, value: rank, count: 1 };
  }
  const scores = scoresIn(measure, found);
  if (scores.length === 0) return notRun("the test has no such case");
  const count = scores.reduce((sum, { total }) => sum + total, 0);
  return { ...origin, ...estimateAccuracy(scores), count: Math.max(1, Math.round(count)) };
}

const scoresIn = ({ exam = "test", contexts, isExact }: Measure, { cell, result }: FinishedCell): Scores =>
  scoresOf(result.exams[exam] ?? [], countsInSet(cell) && !isExact, contexts);

function verdictOf({ better, worse }: Claim, protocol: Protocol, lookUp: LookUp): Verdict {
  const measures = [...better, ...worse];
  const cells = measures.map((measure) => lookUp(measure, protocol));
  const notJudged: Verdict = { outcome: "not run", isReduced: false };
  if (!cells.every((found) => found.status === "finished")) return notJudged;
  const all = cells.map((found, index) => scoresIn(measures[index] as Measure, found));
  if (all.some(({ length }) => length === 0)) return notJudged;
  const { value: difference, interval } = estimateDifference(all.slice(0, better.length), all.slice(better.length));
  const [low, high] = interval ?? [0, 0];
  const outcome = low > 0 ? "held" : high < 0 ? "did not hold" : "inconclusive";
  const isReduced = cells.some(({ reduced }) => reduced.length > 0);
  const unequal = inequalitiesOf(cells.slice(0, better.length), cells.slice(better.length));
  return { outcome, difference, interval, isReduced, ...(unequal.length > 0 && { unequal }) };
}

/** A preset can give one side more of these, and that alone may decide the verdict. */
const BUDGETS: readonly SettingName[] = ["epochs", "maxCalls", "maxTestCalls"];

function inequalitiesOf(better: readonly FinishedCell[], worse: readonly FinishedCell[]): string[] {
  return BUDGETS.flatMap((name) => {
    const [first, second] = [better, worse].map((side) =>
      [...new Set(side.map(({ cell }) => cell.settings[name] || "unlimited"))].join(" and "),
    );
    return first === second ? [] : `${spelled(name)} ${first} against ${second}`;
  });
}

function caseResultOf(study: CaseStudy, models: Readonly<Record<string, Measure>>, lookUp: LookUp): CaseResult {
  const { title, source, purpose, probe } = study;
  const read = Object.values(models).flatMap(({ reads }) => contextsOf(probe, reads) ?? []);
  const sequences = [...new Map(read.map((tokens) => [tokens.join(), tokens])).values()];
  const answers = PROTOCOLS.flatMap((protocol) =>
    Object.entries(models).map(([name, measure]): CaseResult["answers"][number] => {
      const [model, found] = [`${name} (${protocol})`, lookUp(measure, protocol)];
      if (found.status === "not run") return { model, answer: found };
      const given = found.result.cases?.[title];
      const origin = { status: "measured", cell: found.id, reduced: found.reduced } as const;
      return { model, answer: given ? { ...origin, ...given } : notRun("its cell is older than this case study") };
    }),
  );
  return { title, source, purpose, sequences, expected: probe.label, answers };
}
