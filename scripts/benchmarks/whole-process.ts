import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Usage {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
  /** The first line of its standard output. */
  readonly said: string;
}

export const BIN = fileURLToPath(new URL("../../dist/node/cipherpath.js", import.meta.url));

/** Runs a command under GNU time. The memory is the peak of its largest process. */
export function usageOf(command: readonly string[], goodStatuses: readonly (number | null)[] = [0]): Usage {
  const { status, stdout, stderr, error } = spawnSync("/usr/bin/time", ["-f", "%e %U %S %M", ...command], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (!goodStatuses.includes(status)) throw new Error(`${command.join(" ")} failed:\n${error ?? stderr}`);
  const [seconds = 0, user = 0, system = 0, kilobytes = 0] = (stderr.trim().split("\n").at(-1) ?? "")
    .split(" ")
    .map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, said: stdout.split("\n")[0] ?? "" };
}

/** Status 1 is that of a check with findings. */
export const usageOfCommand = (command: string, ...options: string[]): Usage =>
  usageOf([process.execPath, BIN, command, ...options], command === "check" ? [0, 1] : [0]);

/** The run with the median time. */
export function medianOf(runs: number, run: () => Usage): Usage {
  return Array.from({ length: runs }, run).sort((first, second) => first.seconds - second.seconds)[runs >> 1] as Usage;
}

/** Into an empty folder, since a repeated run would do no work. */
export function usageOfMine(inputs: readonly string[]): Usage {
  return inScratchFolder((out) => usageOfCommand("mine", ...inputs, "--out", out));
}

export function inScratchFolder<Result>(use: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "cipherpath-benchmark-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const describe = ({ seconds, cpuSeconds, megabytes }: Usage): string =>
  `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${megabytes.toFixed(0)} MB`;
