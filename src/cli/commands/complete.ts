import type { Command } from "commander";
import { parseCount } from "../number-parsers.js";
import { printJson, printLines } from "../output.js";
import { addQueryCommand, type QueryOptions } from "../query-options.js";
import { renderSuggestions } from "../render-text.js";

export function addCompleteCommand(program: Command): void {
  addQueryCommand(program, "complete")
    .description("rank the cryptography code that could be written at a cursor")
    .option("--top <n>", "how many suggestions to list", parseCount, 5)
    .action(async (location: string, options: QueryOptions) => {
      const { query } = await import("../query.js");
      const completion = await query(location, options, (engine, ...cursor) => engine.complete(...cursor));
      if (options.json) printJson(completion ?? { suggestions: [] });
      else if (completion) printLines(renderSuggestions(completion));
    });
}
