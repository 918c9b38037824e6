import { relative } from "node:path";
import { isWithin } from "../node/files.js";
import { printable } from "../platform/printable.js";

/** The exit status of a command that went on after a project failed. */
export const INCOMPLETE_STATUS = 1;

/** A queue's URL is quoted back if it is given to a misspelt option, or in place of a path. */
const URL_CREDENTIALS = /((?:rediss?|valkeys?):\/+).*@/gi;

const WRITE_CHARACTERS = 1 << 16;

export const CLEAR_LINE = "\r\u001b[K";

export const hasProgressBar = (): boolean => process.stderr.isTTY === true && process.env.TERM !== "dumb";

/** Relative to the working folder if it lies there. */
export function shownPath(path: string): string {
  return (isWithin(path, process.cwd()) && relative(process.cwd(), path)) || path;
}

export function printLines(lines: Iterable<string>): void {
  let text = "";
  for (const line of lines) {
    if (text.length >= WRITE_CHARACTERS) {
      process.stdout.write(text);
      text = "";
    }
    text += `${printable(line)}\n`;
  }
  // Node takes a short write to a file for a whole one. It is the write after it that fails.
  process.stdout.write(text.slice(0, -1));
  process.stdout.write(text.slice(-1));
}

export function printJson(value: unknown): void {
  printLines(jsonLines(value));
}

/** What `JSON.stringify` writes with an indentation of 2. A report on many apps would not fit in one string. */
export function* jsonLines(value: unknown, indent = "", label = "", comma = ""): Generator<string> {
  const isList = Array.isArray(value);
  const members = Object.entries(
    typeof value === "object" && value !== null && !("toJSON" in value) ? value : {},
  ).filter(([, member]) => isList || member !== undefined);
  if (members.length === 0) return yield `${indent}${label}${JSON.stringify(value ?? null)}${comma}`;
  yield `${indent}${label}${isList ? "[" : "{"}`;
  for (const [index, [key, member]] of members.entries()) {
    yield* jsonLines(
      member,
      `${indent}  `,
      isList ? "" : `${JSON.stringify(key)}: `,
      index < members.length - 1 ? "," : "",
    );
  }
  yield `${indent}${isList ? "]" : "}"}${comma}`;
}

/** Writes one line to standard error, in place of any progress bar. */
export function printNotice(message: string): void {
  const shown = printable(message.replace(URL_CREDENTIALS, "$1…@"));
  process.stderr.write(`${hasProgressBar() ? CLEAR_LINE : ""}cipherpath: ${shown}\n`);
}
