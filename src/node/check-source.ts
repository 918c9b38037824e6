import { isTaken } from "../checking/package-filter.js";
import type { Notice } from "../checking/results.js";
import { type ReviewOptions, reviewFile } from "../checking/review-file.js";
import { tally } from "../checking/tally.js";
import { createToolkit, Workspace } from "../completion/workspace.js";
import { UserError } from "../platform/errors.js";
import { loadAsset } from "./assets.js";
import type { SourceCheck, SourceCheckResult } from "./check-jobs.js";
import { unreadable } from "./check-plan.js";
import { slashedRelative } from "./files.js";
import { qualifiedNameOf } from "./project.js";
import { configOf } from "./project-config.js";
import { readText } from "./source-files.js";

export async function loadSourceChecker(): Promise<(check: SourceCheck) => SourceCheckResult> {
  const toolkit = await createToolkit(loadAsset);
  return (check) => checkProject(check, new Workspace(toolkit));
}

function checkProject(
  { sources, targets, level, filter, root, stableRoot }: SourceCheck,
  workspace: Workspace,
): SourceCheckResult {
  const texts = new Map<string, string>();
  const options: ReviewOptions = {
    level,
    textOf: (path) => texts.get(path) ?? "",
    shownPath: (path) => slashedRelative(root, path),
    stablePath: (path) => slashedRelative(stableRoot, path),
  };
  const notices: Notice[] = [];
  for (const path of sources) {
    try {
      const text = readText(path);
      workspace.setFile(path, text);
      texts.set(path, text);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notices.push({ ...unreadable(path, error), path: options.shownPath(path) });
    }
  }
  const reviews = targets.flatMap(({ config: source, paths }) => {
    const config = configOf(source);
    return paths
      .filter((path) => texts.has(path))
      .map((path) =>
        isTaken(qualifiedNameOf(path, options.textOf(path)), filter)
          ? reviewFile(path, workspace.check(path, config), config, options)
          : { counts: { outsidePackages: 1 }, found: [] },
      );
  });
  return { ...tally([{ notices }, ...reviews]), found: reviews.flatMap(({ found = [] }) => found) };
}
