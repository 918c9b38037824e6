import { compareText } from "../platform/text-order.js";
import type { CheckResult, Counts, Notice, ReportedFinding } from "./results.js";

export interface PartialResult {
  readonly findings?: readonly ReportedFinding[];
  readonly notices?: readonly Notice[];
  readonly counts?: Partial<Counts>;
}

/** Adds up the parts of a run. The result does not depend on the order of the files. */
export function tally(parts: readonly PartialResult[]): CheckResult {
  const sum = (name: keyof Counts): number => parts.reduce((total, { counts }) => total + (counts?.[name] ?? 0), 0);
  // The checks of several files can meet the same gap.
  const notices = new Map(parts.flatMap(({ notices = [] }) => notices).map((one) => [JSON.stringify(one), one]));
  return {
    findings: parts
      .flatMap(({ findings = [] }) => findings)
      .sort((first, second) => byLine(first, second) || first.column - second.column),
    notices: [...notices.values()].sort(
      (first, second) => byLine(first, second) || compareText(first.message, second.message),
    ),
    counts: {
      checkedFiles: sum("checkedFiles"),
      checkedBinaries: sum("checkedBinaries"),
      checkedClasses: sum("checkedClasses"),
      skippedInputs: sum("skippedInputs"),
      ignoredPaths: sum("ignoredPaths"),
      excludedFiles: sum("excludedFiles"),
      outsidePackages: sum("outsidePackages"),
      binariesAmongSource: sum("binariesAmongSource"),
      turnedOff: sum("turnedOff"),
      suppressed: sum("suppressed"),
      belowLevel: sum("belowLevel"),
      baselined: sum("baselined"),
      alsoInSource: sum("alsoInSource"),
    },
  };
}

function byLine(first: Notice | ReportedFinding, second: Notice | ReportedFinding): number {
  return (
    compareText(first.path, second.path) ||
    compareText(first.compiled?.className ?? "", second.compiled?.className ?? "") ||
    compareText(first.entry ?? "", second.entry ?? "") ||
    (first.line ?? 0) - (second.line ?? 0)
  );
}
