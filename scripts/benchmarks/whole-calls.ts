// What accepting the first suggestion leaves behind: placeholders, warnings and javac errors. It needs a JDK.
// Usage: tsx scripts/benchmarks/whole-calls.ts SITES.tsv CORPUS [N, to compile only every Nth site]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Finding } from "../../src/checking/report.js";
import type { Engine } from "../../src/completion/engine.js";
import type { Edit } from "../../src/completion/results.js";
import { damageCall } from "../../src/frontends/java/damage.js";
import { FileView } from "../../src/frontends/java/file-view.js";
import { JavaParser } from "../../src/frontends/java/parser.js";
import { repairAtCursor } from "../../src/frontends/java/repair.js";
import { packageOf } from "../../src/frontends/java/source-file.js";
import { HOLE_NAME } from "../../src/frontends/java/syntax.js";
import { loadAsset } from "../../src/node/assets.js";
import { createEngine } from "../../src/node/create-engine.js";
import { readSource } from "../../src/node/source-files.js";
import { RULES } from "../../src/rules/all.js";
import { percent, readSites } from "./sites.js";

/** Checked exceptions, and what cutting off the rest of a method causes whatever is inserted. */
const EXCUSED = /unreported\.exception|except\.never\.thrown|missing\.ret\.stmt/;

const [sitesFile = "", corpus = "", every = "1"] = process.argv.slice(2);
const parser = await JavaParser.create(loadAsset);
const scratch = mkdtempSync(join(tmpdir(), "whole-calls"));
const compiled: { place: string; jobs: string[] }[] = [];
const counts = { sites: 0, answered: 0, placeholders: 0, warnings: 0, receiverWarnings: 0 };

for (const [project, sites] of readSites(sitesFile)) {
  const engine = await createEngine({ root: join(corpus, project) });
  for (const site of sites) {
    const path = resolve(corpus, project, site.file);
    const original = readSource(path);
    const view = new FileView(original);
    const offset = (view.lineStarts[Number(site.line) - 1] ?? 0) + Number(site.column) - 1;
    const buffer = damageCall(original, view.outline, offset, "typing");
    engine.setFile(path, buffer);
    const [first] = engine.complete(path, offset)?.suggestions ?? [];
    // Repair ends the statement and closes what the cut left open, as the person would.
    const closed = repairAtCursor(parser, buffer, offset)?.view.text;
    counts.sites++;
    if (first && closed) {
      const place = `${path}:${site.line}\t${first.text}`;
      const withCall = (text: string, imports: readonly Edit[] = []): string =>
        imports.reduce(
          (all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end),
          closed.replace(`${HOLE_NAME}()`, () => text),
        );
      const start = offset + (first.imports[0]?.text.length ?? 0);
      engine.setFile(
        path,
        withCall(first.snippet.replace(/\$\{\d+:\w+\}/g, "unfilled").replace(/\\(.)/g, "$1"), first.imports),
      );
      const added = warningsIn(engine, path).filter(
        (finding) => finding.start >= start && finding.start < start + first.text.length,
      );
      for (const { rule } of added) console.error(`${rule}\t${place}`);
      counts.answered++;
      // The person chose the object before the dot, so a warning about it is not of our text.
      const isOfReceiver = ({ rule }: Finding): boolean =>
        RULES.some(({ id, blamesReceiver }) => id === rule && blamesReceiver);
      counts.warnings += Number(!added.every(isOfReceiver));
      counts.receiverWarnings += Number(added.some(isOfReceiver));
      counts.placeholders += Number(first.hasPlaceholder);
      // The errors to compare with are those around a call that javac cannot resolve, which has one error of its own.
      const texts = [withCall(first.text, first.imports), withCall("unresolved()")];
      if (!first.hasPlaceholder && counts.sites % Number(every) === 0)
        compiled.push({ place, jobs: texts.map((text, index) => jobFor(path, text, `${counts.sites}-${index}`)) });
    }
    engine.setFile(path, original);
  }
}

const input = compiled.flatMap(({ jobs }) => jobs).join("\n");
const helper = fileURLToPath(new URL("Errors.java", import.meta.url));
const lines = execFileSync("java", ["-XX:+UseSerialGC", "-Xmx2g", helper], {
  input,
  encoding: "utf8",
  maxBuffer: 2 ** 30,
}).split("\n");
rmSync(scratch, { recursive: true });
const errorsAt = (index: number): string[] =>
  lines[index]?.split(" ").filter((code) => code && !EXCUSED.test(code)) ?? [];
const judged = compiled
  .map(({ place }, index) => ({ place, ours: errorsAt(2 * index), others: errorsAt(2 * index + 1) }))
  .filter(({ ours, others }) => ![...ours, ...others].includes("crashed"));
const failed = judged.filter(({ ours, others }) => ours.some((code) => countOf(ours, code) > countOf(others, code)));
for (const { place, ours, others } of failed)
  console.error(`${ours.find((code) => countOf(ours, code) > countOf(others, code))}\t${place}`);
console.log(
  JSON.stringify({
    ...counts,
    placeholderPercent: percent(counts.placeholders, counts.answered),
    compiled: judged.length,
    addErrors: failed.length,
    errorPercent: percent(failed.length, judged.length),
  }),
);

function countOf(codes: readonly string[], code: string): number {
  return codes.filter((other) => other === code).length;
}

function warningsIn(engine: Engine, path: string): Finding[] {
  const steps = engine.check(path);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value.findings.filter(({ level }) => level !== "note");
  }
}

function jobFor(path: string, text: string, name: string): string {
  writeFileSync(join(scratch, name), text);
  const sourceRoot = resolve(
    path,
    "..",
    ...packageOf(text)
      .split(".")
      .filter(Boolean)
      .map(() => ".."),
  );
  return [sourceRoot, basename(path), join(scratch, name)].join("\t");
}
