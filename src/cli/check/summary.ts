import { mayHideFinding } from "../../checking/notices.js";
import type { CheckResult, Counts } from "../../checking/results.js";
import { LEVELS } from "../../rules/levels.js";
import { binariesLeftOut, counted } from "../wording.js";

export function renderTotal({ findings, notices, counts }: CheckResult): string {
  const unchecked = notices.filter(mayHideFinding).length;
  const byLevel = LEVELS.toReversed().flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? [counted(count, level)] : [];
  });
  const isAnyHidden =
    counts.belowLevel + counts.suppressed + counts.baselined + counts.turnedOff + counts.alsoInSource > 0;
  const found = byLevel.join(", ") || (isAnyHidden ? "Nothing to report" : "No findings");
  const { checkedFiles, checkedClasses, checkedBinaries, skippedInputs } = counts;
  const checked = [
    ...(checkedFiles > 0 || checkedBinaries === 0 ? [counted(checkedFiles, "Java file")] : []),
    ...(checkedBinaries > 0
      ? [`${counted(checkedClasses, "class", "classes")} of ${counted(checkedBinaries, "binary", "binaries")}`]
      : []),
  ];
  const caveats = [
    ...(skippedInputs > 0 ? [`${counted(skippedInputs, "input")} could not be checked at all`] : []),
    ...(unchecked > skippedInputs
      ? [`${counted(unchecked - skippedInputs, "place")} could not be checked in full`]
      : []),
  ];
  return `${found} in ${checked.join(" and ")}${caveats.length > 0 ? `, but ${caveats.join(", and ")}` : ""}.`;
}

/** A sentence for the findings that are not listed, and one for the files that were left out, if there are any. */
export function omissions(counts: Counts): string[] {
  const { belowLevel, suppressed, baselined, turnedOff, ignoredPaths, excludedFiles } = counts;
  return [
    ...sentence("Findings not shown", [
      [belowLevel, `${belowLevel} below the level (--level note shows all)`],
      [suppressed, `${suppressed} suppressed`],
      [baselined, `${baselined} in the baseline`],
      [counts.alsoInSource, `${counts.alsoInSource} in binaries that their source gave too`],
      [turnedOff, `${turnedOff} turned off by the configuration`],
    ]),
    ...sentence("Left out", [
      [ignoredPaths, `${counted(ignoredPaths, "path")} by .gitignore`],
      [excludedFiles, `${counted(excludedFiles, "file")} by the configuration`],
      [counts.outsidePackages, `${counted(counts.outsidePackages, "class", "classes")} outside the chosen packages`],
      [counts.binariesAmongSource, binariesLeftOut(counts.binariesAmongSource)],
    ]),
  ];
}

function sentence(opening: string, parts: readonly (readonly [count: number, words: string])[]): string[] {
  const said = parts.filter(([count]) => count > 0).map(([, words]) => words);
  return said.length > 0 ? [`${opening}: ${said.join(", ")}.`] : [];
}
