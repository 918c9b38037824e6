// Times every interface on projects and binaries, with the peers that are given beside it. See docs/results.md.
// Usage: npm run benchmark -- PROJECT_OR_BINARY... [--only PART,...] [--runs 3] [--edits 10000]
//          [--jdtls COMMAND] [--semgrep RULES_CHECKOUT] [--soot JARS_FOLDER]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isBinaryPath } from "../../../src/node/archives/paths.js";
import { describe, medianOf, usageOfCommand, usageOfMine } from "../whole-process.js";
import { timeAlone } from "./alone.js";
import { timeCheck } from "./check.js";
import { timeLibrary } from "./library.js";
import { timeMcp } from "./mcp.js";
import { timeSession } from "./session.js";
import { timeBesideSoot } from "./soot.js";
import { type Subject, subjectOf } from "./subject.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    runs: { type: "string", default: "3" },
    edits: { type: "string", default: "10000" },
    jdtls: { type: "string" },
    semgrep: { type: "string" },
    soot: { type: "string" },
  },
});
const runs = Number(options.runs);
const isWanted = (part: string): boolean => options.only?.split(",").includes(part) ?? true;

for (const input of positionals.map((path) => resolve(path))) {
  console.log(`\n${input}`);
  if (!isBinaryPath(input)) await timeProject(await subjectOf(input));
  else if (isWanted("mine") && options.soot) timeBesideSoot(input, options.soot, runs);
  else if (isWanted("mine")) timeMine(input);
  if (isWanted("check")) timeCheck(input, runs, isBinaryPath(input) ? undefined : options.semgrep);
}

async function timeProject(subject: Subject): Promise<void> {
  const { root, fileCount, file, cursor } = subject;
  console.log(`${fileCount} files. The cursor is in ${file.path}, of ${file.text.split("\n").length} lines.`);
  for (const command of ["complete", "explain"].filter(isWanted)) {
    const place = `${file.path}:${cursor.line}:${cursor.column}`;
    console.log(`${command}: ${describe(medianOf(runs, () => usageOfCommand(command, place, "--root", root)))}`);
  }
  if (isWanted("lsp")) await timeSession(subject, runs, Number(options.edits));
  if (isWanted("alone")) await timeAlone(subject, options.jdtls);
  if (isWanted("mcp")) await timeMcp(subject);
  if (isWanted("library")) await timeLibrary(subject);
  if (isWanted("mine")) timeMine(root);
}

function timeMine(input: string): void {
  console.log(`mine: ${describe(medianOf(runs, () => usageOfMine([input])))}`);
}
