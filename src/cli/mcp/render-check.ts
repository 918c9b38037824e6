import type { CheckResult, ReportedFinding, ReportedFix } from "../../checking/results.js";
import { LEVELS } from "../../rules/levels.js";
import { omissions, renderTotal } from "../check/summary.js";

/** An agent pays for each line that it reads. */
const MAX_FINDINGS = 25;
const MAX_NOTICES = 10;

/** The totals, the gravest findings with the edits that mend them, and what was not checked. */
export function renderCheck(result: CheckResult): string[] {
  const { findings, notices, counts } = result;
  const gravestFirst = findings.toSorted((one, other) => LEVELS.indexOf(other.level) - LEVELS.indexOf(one.level));
  return [
    renderTotal(result),
    ...omissions(counts),
    ...firstOf(gravestFirst, MAX_FINDINGS, "findings", renderFinding),
    ...firstOf(notices, MAX_NOTICES, "notices", ({ path, line, message }) => [
      `${path}${line ? `:${line}` : ""}: notice: ${message}`,
    ]),
  ];
}

function firstOf<Item>(
  items: readonly Item[],
  limit: number,
  noun: string,
  render: (item: Item) => string[],
): string[] {
  const rest = items.length > limit ? [`And ${items.length - limit} more ${noun}: check fewer paths to see them.`] : [];
  return [...items.slice(0, limit).flatMap(render), ...rest];
}

function renderFinding({ path, line, column, level, rule, message, frame, steps, fixes }: ReportedFinding): string[] {
  return [
    `${path}:${line}:${column}: ${level} ${rule}: ${message}`,
    ...frame.filter((excerpt) => excerpt.line === line).map(({ text }) => `  ${text}`),
    ...steps.map((step) => `  Via ${step.path}:${step.line}: ${step.note}`),
    ...fixes.flatMap(renderFix),
  ];
}

function renderFix({ title, edits }: ReportedFix): string[] {
  return [
    `  Fix: ${title}`,
    ...edits.map(({ line, column, endLine, endColumn, text }) =>
      line === endLine && column === endColumn
        ? `    at ${line}:${column} insert ${JSON.stringify(text)}`
        : `    replace ${line}:${column}-${endLine}:${endColumn} with ${JSON.stringify(text)}`,
    ),
  ];
}
