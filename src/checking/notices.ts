import type { Gap } from "./report.js";
import type { Notice } from "./results.js";

export const GAP_MESSAGES: Readonly<Record<Gap["cause"], string>> = {
  syntax: "A syntax error here may hide a finding.",
  budget: "The search for a value reached its budget here, which may hide a finding.",
  size: "The code here is too long or too deeply nested to be analysed.",
  failure: "The code here could not be analysed.",
};

/** A faulty suppression is the one notice that leaves nothing unchecked. */
export const mayHideFinding = ({ cause }: Notice): boolean => cause !== "suppression";

/** Gradle's Kotlin scripts are part of the build, and not of the program. */
const OTHER_JVM_SOURCE = /\.(?:kt|scala|groovy|clj|cljc|jsp|jspx|aj|xtend)$|(?<!\.gradle)\.kts$/;

export const isOtherJvmSource = (path: string): boolean => OTHER_JVM_SOURCE.test(path);

export const isKotlin = (path: string): boolean => path.endsWith(".kt");

export function notJava(path: string): Notice {
  const message = isKotlin(path)
    ? "Kotlin is checked through its class files: build it, and name their folder or JAR."
    : "Only Java and binaries are checked.";
  return { cause: "language", path, message };
}
