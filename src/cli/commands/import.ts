import type { Command } from "commander";
import type { ImportOptions } from "../../corpus/published/import.js";
import { printLines } from "../output.js";
import { counted } from "../wording.js";

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("read the data files that the papers' authors published")
    .argument("<CSV...>", "files of paths, such as multi_paths_data.csv and dataflow_paths.csv")
    .requiredOption("--vocabulary <csv>", "the authors' Vocabulary.csv")
    .requiredOption("--out <dir>", "write sites and examples into this folder, as `cipherpath mine` does")
    .option("--split <name>", "the split that they are of", "train")
    .action(async (paths: string[], options: ImportOptions) => {
      const { importPublished } = await import("../../corpus/published/import.js");
      const { projects, sites, examples, unlabelled } = await importPublished(paths, options);
      printLines([
        `Wrote ${counted(sites, "site")} and ${counted(examples, "example")}, as ${counted(projects, "project")}`,
        ...(unlabelled > 0 ? [`Left out: ${counted(unlabelled, "call")} with an unknown label`] : []),
      ]);
    });
}
