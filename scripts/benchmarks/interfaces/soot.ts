import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, inScratchFolder, medianOf, usageOf, usageOfMine } from "../whole-process.js";

/** On two cores these make Soot both faster and smaller than the JVM's defaults do. */
const JAVA_OPTIONS = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

/** Soot only builds Jimple bodies, beside all of `mine`. It needs a JDK. */
export function timeBesideSoot(input: string, jars: string, runs: number): void {
  inScratchFolder((driver) => {
    const classPath = ["-cp", [join(jars, "*"), driver].join(delimiter)];
    execFileSync("javac", [...classPath, "-d", driver, fileURLToPath(new URL("SootBodies.java", import.meta.url))]);
    const soot = medianOf(runs, () => usageOf(["java", ...JAVA_OPTIONS, ...classPath, "SootBodies", input]));
    const ours = medianOf(runs, () => usageOfMine([input]));
    const [speed, memory] = [soot.seconds / ours.seconds, ours.megabytes / soot.megabytes];
    console.log(`mine: ${describe(ours)} (${ours.said})`);
    console.log(`mine, Soot: ${describe(soot)} (${soot.said})`);
    console.log(`mine is ${speed.toFixed(1)} times faster, in ${memory.toFixed(2)} of the memory`);
  });
}
