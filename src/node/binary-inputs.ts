import { isArchive, isBinaryPath, isLooseCode, isProperties } from "./archives/paths.js";
import type { BinaryInput } from "./open-binary.js";
import { type WalkOptions, walkFiles } from "./source-files.js";

const JVM_SOURCE = /\.(java|kt|scala|groovy)$/;

/**
 * The inputs in a folder of binaries: each archive, and the loose files together. A folder that holds source gives
 * none unless `isForced`, since its binaries are that source again, or its tools and libraries.
 */
export function binariesIn(
  folder: string,
  isForced: boolean,
  onUnreadable?: WalkOptions["onUnreadable"],
): BinaryInput[] {
  if (!isForced && holdsSource(folder)) return [];
  const accepts = (name: string): boolean => isBinaryPath(name) || isProperties(name);
  // Nearly every .gitignore lists binaries.
  const files = [...walkFiles(folder, { accepts, onUnreadable, includesIgnored: true })].flat().sort();
  const loose = files.filter((path) => !isArchive(path));
  return [
    ...files.filter(isArchive).map(inputOf),
    ...(loose.some(isLooseCode) ? [{ name: folder, files: loose }] : []),
  ];
}

/** The inputs among files that were named one by one. Loose files are one, under the name of the first. */
export function binariesAmong(paths: readonly string[]): BinaryInput[] {
  const loose = [...new Set(paths.filter(isLooseCode))].sort();
  return [...paths.filter(isArchive).map(inputOf), ...loose.slice(0, 1).map((name) => ({ name, files: loose }))];
}

const inputOf = (archive: string): BinaryInput => ({ name: archive, files: [archive] });

function holdsSource(folder: string): boolean {
  for (const files of walkFiles(folder, { accepts: (name) => JVM_SOURCE.test(name) }))
    if (files.length > 0) return true;
  return false;
}
