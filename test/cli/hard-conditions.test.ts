import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, runCli } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/scratch.js";

const weak = (name, lead = "") => `import java.security.*;
class ${name} {
  byte[] sign(byte[] text) throws Exception {
    ${lead}MessageDigest digest = MessageDigest.getInstance("MD5");
    return digest.digest(text);
  }
}`;
const many = (count, folder = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}W${index}.java`, weak(`W${index}`)]));

/** No file can grow past a kilobyte, as on a disk that has no more room. */
const onFullDisk = (cwd, command) =>
  spawnSync("sh", ["-c", `ulimit -f 2; "$0" "$1" ${command}`, process.execPath, BIN], { cwd, encoding: "utf8" });

test("a report that does not fit on the disk is an error, and not a list of findings", () => {
  const { status, stderr } = onFullDisk(scratchFolder(many(8)), "check . > report.txt");
  expect(stderr).toMatch(/^cipherpath: cannot write the output: .*\n$/);
  expect(status).toBe(2);
});

test("a baseline that does not fit on the disk leaves the old one whole", () => {
  const cwd = scratchFolder(many(1));
  runCli(["check", ".", "--write-baseline", "baseline.json"], { cwd });
  const before = readFileSync(join(cwd, "baseline.json"), "utf8");
  writeFiles(cwd, many(40));
  const { status, stderr } = onFullDisk(cwd, "check . --write-baseline baseline.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot write baseline.json")]);
  expect(readFileSync(join(cwd, "baseline.json"), "utf8")).toBe(before);
  expect(readdirSync(cwd).filter((name) => !name.endsWith(".java"))).toEqual(["baseline.json"]);
});

test("mining that is interrupted as it writes goes on to the same result", async () => {
  const cwd = scratchFolder({ ...many(3, "a/"), "b/B.java": weak("B", "int i; "), "whole/.keep": "", "cut/.keep": "" });
  const mine = (out) => ["mine", "a", "b", "--out", out];
  const run = spawn(process.execPath, [BIN, ...mine("cut")], { cwd, detached: true, stdio: "ignore" });
  const watcher = watch(join(cwd, "cut"), (_, name) => {
    if (!name?.endsWith(".tmp")) return;
    watcher.close();
    spawnSync("sh", ["-c", `kill -INT -${run.pid}`]);
  });
  await once(run, "exit");

  const resultIn = (out) => {
    expect(runCli(mine(out), { cwd }).status).toBe(0);
    const names = readdirSync(join(cwd, out)).filter((name) => name.endsWith(".gz"));
    return names.map((name) => [name, readFileSync(join(cwd, out, name))]);
  };
  const whole = resultIn("whole");
  expect(whole).toHaveLength(2);
  expect(resultIn("cut")).toEqual(whole);
});

test("loops of links are passed over, and each file is checked once", () => {
  const cwd = scratchFolder({ "src/A.java": weak("A") });
  for (const [name, target] of Object.entries({ up: "..", here: ".", "B.java": "C.java", "C.java": "B.java" }))
    symlinkSync(target, join(cwd, "src", name));
  const { findings, notices } = JSON.parse(runCli(["check", ".", "--format", "json"], { cwd }).stdout);
  expect(findings.map(({ path }) => path)).toEqual(["src/A.java"]);
  expect(notices.map(({ cause, path }) => `${cause} ${path}`)).toEqual([
    "unreadable src/B.java",
    "unreadable src/C.java",
  ]);
});

test("positions count UTF-16 units after emoji, with CRLF and a byte order mark", () => {
  const text = weak("A", "/* 🔑🔑 */ ");
  const column = text.split("\n")[3].indexOf("getInstance") + 1;
  const cwd = scratchFolder({ "A.java": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  const [finding] = JSON.parse(runCli(["check", ".", "--format", "json"], { cwd }).stdout).findings;
  expect(finding).toMatchObject({ line: 4, column });
  const [first] = JSON.parse(runCli(["complete", `A.java:5:19`, "--json"], { cwd }).stdout).suggestions;
  expect(first.name).toBe("digest");
});
