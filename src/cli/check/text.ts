import { join } from "node:path";
import stringWidth from "string-width";
import { mayHideFinding } from "../../checking/notices.js";
import type { Excerpt, Notice, Place, ReportedFinding } from "../../checking/results.js";
import type { CheckPathsResult } from "../../node/check-paths.js";
import { shownPath } from "../output.js";
import { someOf } from "../wording.js";
import { placeAfter } from "./places.js";
import { omissions, renderTotal } from "./summary.js";

/** A project in Kotlin would otherwise bury its findings. */
const MAX_NOTICES_PER_CAUSE = 10;

type Placer = (place: Place & { readonly line?: number }) => string;

export function renderResult(result: CheckPathsResult): string[] {
  const placeOf: Placer = (place) => placeAfter(shownPath(join(result.root, place.path)), place);
  const faults = result.notices.filter((notice) => !mayHideFinding(notice));
  const unchecked = result.notices.filter(mayHideFinding);
  return [
    ...result.findings.flatMap((finding) => renderFinding(finding, placeOf)),
    ...renderNotices("Faulty suppressions:", faults, placeOf),
    ...renderNotices("Not checked in full:", unchecked, placeOf),
    renderTotal(result),
    ...omissions(result.counts),
  ];
}

function renderFinding(finding: ReportedFinding, placeOf: Placer): string[] {
  const { column, level, rule, message, frame, steps, fixes, alsoIn } = finding;
  return [
    `${placeOf(finding)}${column > 0 ? `:${column}` : ""}: ${level} ${rule}: ${message}`,
    ...renderFrame(frame),
    ...steps.flatMap((step, index) => [
      `  ${index + 1}. ${placeOf(step)}: ${step.note}`,
      ...(step.column > 0 ? [`       ${step.excerpt.text}`] : []),
    ]),
    ...fixes.map(({ title }) => `  Fix: ${title}`),
    ...(alsoIn
      ? [`  The same class is in ${alsoIn.length} more: ${someOf(alsoIn.map((path) => placeOf({ path })))}`]
      : []),
    "",
  ];
}

function renderFrame(frame: readonly Excerpt[]): string[] {
  const margin = Math.min(...frame.map(({ indent }) => indent));
  const gutter = String(frame.at(-1)?.line).length + 2;
  return frame.flatMap(({ line, indent, text, markStart, markEnd }) => {
    const row = (label: string, content: string): string =>
      `${label.padStart(gutter)} | ${" ".repeat(indent - margin)}${content}`;
    if (markEnd <= markStart) return [row(String(line), text)];
    const carets = "^".repeat(stringWidth(text.slice(markStart, markEnd)));
    return [row(String(line), text), row("", " ".repeat(stringWidth(text.slice(0, markStart))) + carets)];
  });
}

function renderNotices(heading: string, notices: readonly Notice[], placeOf: Placer): string[] {
  const lines = [...new Set(notices.map(({ cause }) => cause))].flatMap((cause) => {
    const alike = notices.filter((notice) => notice.cause === cause);
    const more = alike.length - MAX_NOTICES_PER_CAUSE;
    return [
      ...alike.slice(0, MAX_NOTICES_PER_CAUSE).map((notice) => `  ${placeOf(notice)}: ${notice.message}`),
      ...(more > 0 ? [`  and ${more} more like these, which --format json lists`] : []),
    ];
  });
  return lines.length > 0 ? [heading, ...lines, ""] : [];
}
