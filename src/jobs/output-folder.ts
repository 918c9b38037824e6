import { mkdirSync } from "node:fs";
import { UserError } from "../platform/errors.js";

/** Makes the folder if it is missing, and then runs `prepare`. A failure of either is a `UserError` that names it. */
export function prepareOutputFolder<Result>(folder: string, prepare: () => Result): Result {
  try {
    mkdirSync(folder, { recursive: true });
    return prepare();
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${(error as Error).message}`, { cause: error });
  }
}
