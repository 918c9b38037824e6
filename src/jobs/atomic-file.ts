import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../platform/errors.js";

/** Node writes under 2 GiB at a time. */
const MAX_WRITTEN_BYTES = 2 ** 30;

/**
 * A reader, or a run that follows a crash, sees the old file or the new one, never a part. Folders are created.
 * A killed process may leave a `.tmp` file, so whoever lists such a folder must go by the ends of the names.
 */
export function writeAtomically(file: string, content: Uint8Array | string): void {
  // Processes on two hosts can have one id.
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2, 10)}.tmp`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    writeFileSync(temporary, bytes.subarray(0, MAX_WRITTEN_BYTES));
    for (let start = MAX_WRITTEN_BYTES; start < bytes.length; start += MAX_WRITTEN_BYTES) {
      appendFileSync(temporary, bytes.subarray(start, start + MAX_WRITTEN_BYTES));
    }
    renameSync(temporary, file);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw new UserError(`cannot write ${file}: ${(error as Error).message}`, { cause: error });
  }
}
