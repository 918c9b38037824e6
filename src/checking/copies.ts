import { memoized } from "../platform/memoize.js";
import { compareText } from "../platform/text-order.js";
import type { ReportedFinding } from "./results.js";
import type { BinaryReview } from "./review-binary.js";

/** The findings of many binaries, with those of identical classes once. The order of the binaries makes no difference. */
export class FindingsOfBinaries {
  readonly #byIdentity = new Map<string, { first: ReportedFinding; readonly files: Set<string> }>();

  add({ findings }: BinaryReview): void {
    for (const { identity, ...finding } of findings) {
      const copies = memoized(this.#byIdentity, identity, () => ({ first: finding, files: new Set<string>() }));
      if (compareText(finding.path, copies.first.path) < 0) copies.first = finding;
      copies.files.add(finding.path);
    }
  }

  /** Each is at the first of its files by name, and lists the others. */
  list(): ReportedFinding[] {
    return [...this.#byIdentity.values()].map(({ first, files }) =>
      files.size > 1 ? { ...first, alsoIn: [...files].sort(compareText).slice(1) } : first,
    );
  }
}

/**
 * Names that a finding in source shares with the same finding in its class file. A compiler may give a statement
 * another of its lines, and moves a field's initializer to another member, so either name will do.
 */
export function namesAcrossForms({ rule, member, line }: Pick<ReportedFinding, "rule" | "member" | "line">): string[] {
  return [`${rule} ${member}`, `${rule} ${member.slice(0, member.lastIndexOf("."))}:${line}`];
}
