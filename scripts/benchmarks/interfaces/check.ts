import { semgrepCommand } from "../semgrep-command.js";
import { describe, medianOf, type Usage, usageOf, usageOfCommand } from "../whole-process.js";

/** Both tools write SARIF, and take turns. */
export function timeCheck(input: string, runs: number, semgrepRules: string | undefined): void {
  const theirs: Usage[] = [];
  const ours = medianOf(runs, () => {
    if (semgrepRules) theirs.push(usageOf(semgrepCommand(semgrepRules, input)));
    return usageOfCommand("check", input, "--format", "sarif");
  });
  console.log(`check: ${describe(ours)}`);
  if (theirs.length === 0) return;
  const semgrep = medianOf(runs, () => theirs.pop() as Usage);
  console.log(`check, Semgrep: ${describe(semgrep)}, ${(semgrep.seconds / ours.seconds).toFixed(1)} times as long`);
}
