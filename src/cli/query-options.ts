import { type Command, Option } from "commander";

export interface QueryOptions {
  readonly root?: string;
  readonly model?: string;
  readonly json?: boolean;
  readonly top?: number;
}

export const modelOption = (): Option => new Option("--model <file>", "use this model in place of the shipped one");

/** Adds a command that asks about one place in the code. */
export function addQueryCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument(
      "<FILE:LINE:COLUMN>",
      "the cursor, counting from 1: after a dot or `new`, in an argument list, or on an empty line",
    )
    .option("--json", "print JSON")
    .option(
      "--root <dir>",
      "read the Java, .properties and build files under this folder (default: the project that holds FILE)",
    )
    .addOption(modelOption());
}
