import { UserError } from "../platform/errors.js";
import { compareText } from "../platform/text-order.js";
import { isRecord, parseJson } from "./json.js";
import type { CheckResult, ReportedFinding } from "./results.js";

const VERSION = 1;

/** The fingerprints of the findings that are accepted for now. */
export type Baseline = ReadonlySet<string>;

/** `name` is the file's, for errors. */
export function parseBaseline(text: string, name: string): Baseline {
  const content = parseJson(text, `the baseline ${name}`);
  const { cipherpathBaseline: version, findings } = isRecord(content) ? content : {};
  if (typeof version === "number" && version > VERSION) {
    throw new UserError(`the baseline ${name} has version ${version}, and needs a newer Cipherpath`);
  }
  if (version !== VERSION) throw new UserError(`${name} is not a Cipherpath baseline`);
  if (!Array.isArray(findings) || !findings.every((entry) => typeof entry?.fingerprint === "string")) {
    throw new UserError(`the baseline ${name} is damaged: it must list findings, each with a fingerprint`);
  }
  return new Set(findings.map(({ fingerprint }) => fingerprint));
}

/** It holds no line numbers, so it changes only when findings come or go. Members and rules are there for reviewers. */
export function formatBaseline(findings: readonly ReportedFinding[]): string {
  const entries = findings
    .map(({ member, rule, fingerprint }) => ({ member, rule, fingerprint }))
    .sort((first, second) => compareText(JSON.stringify(first), JSON.stringify(second)));
  return `${JSON.stringify({ cipherpathBaseline: VERSION, findings: entries }, undefined, 2)}\n`;
}

export function withoutBaselined<Result extends CheckResult>(result: Result, baseline: Baseline): Result {
  const findings = result.findings.filter(({ fingerprint }) => !baseline.has(fingerprint));
  const baselined = result.counts.baselined + result.findings.length - findings.length;
  return { ...result, findings, counts: { ...result.counts, baselined } };
}
