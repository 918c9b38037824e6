import { type Command, InvalidArgumentError, Option } from "commander";
import { MODELS, READINGS } from "../../study/design.js";
import { EXPERIMENTS } from "../../study/experiments/all.js";
import type { Variations } from "../../study/experiments/sweeps.js";
import { PRESETS } from "../../study/presets.js";
import { PROTOCOLS } from "../../study/results.js";
import { CELL_SETTINGS, type CellSettings, SETTING_NAMES, type SettingName, spelled } from "../../study/settings.js";
import { DEVICES } from "../../training/devices.js";
import { jobsOption } from "../job-options.js";
import { parseCount, SETTING_PARSERS } from "../number-parsers.js";
import type { StudyCommandOptions } from "../study.js";

export function addStudyCommand(program: Command): void {
  program
    .command("study")
    .description("rerun the experiments of the two papers, or resume an interrupted run")
    .argument("[NAME...]", "the experiments (default: all)")
    .requiredOption("--data <dir>", "the sites, as `cipherpath mine --representations` wrote them")
    .requiredOption("--out <dir>", "where to keep the cells, and write results.json and report.html")
    .addOption(choice("--preset <name>", "the size of the run", Object.keys(PRESETS)).default("overnight"))
    .addOption(choice("--protocol <name>", "run only this protocol's cells", PROTOCOLS))
    .option("--set <setting=value>", "change a setting of every cell; may be repeated", collectSetting)
    .option("--vary <setting=values>", "sweep over these values, parted by commas; may be repeated", collectVariation)
    .addOption(choice("--model <name>", "the model of a sweep (default: multi-hylstm)", Object.keys(MODELS)))
    .addOption(choice("--reads <input>", "what it reads (default: paths, or the nearest that it can)", READINGS))
    .option("--apps <dir>", "the sites of the test apps, mined into a folder of their own")
    .option("--app-calls <file>", "ask only these calls of them: a TSV with project, file, line and column")
    .option("--sources <dir>", "the folder that holds each project's source, for CodeBERT and GraphCodeBERT")
    .option("--codebert <source>", "a folder or a name on Hugging Face (default: microsoft/codebert-base)")
    .option("--graphcodebert <source>", "the same (default: microsoft/graphcodebert-base)")
    .addOption(choice("--device <name>", "what computes", DEVICES).default("cpu"))
    .option("--threads <n>", "threads for each cell (default: its share of the cores, or 1 in a queue)", parseCount)
    .addOption(jobsOption("how many cells to run at once, each in a process of its own").conflicts("queue"))
    .option("--queue <url>", "hand the cells to `cipherpath worker`s, through the Redis at this redis:// URL")
    .option("--dry-run", "list the cells that are left, each with its expected time, and run none")
    .addHelpText("after", helpLists)
    .action(async (names: string[], options: StudyCommandOptions) => {
      const { runStudy } = await import("../study.js");
      await runStudy(names, options);
    });
}

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

function helpLists(): string {
  const line = (name: string, text: string): string => `  ${name.padEnd(20)}${text}`;
  const settings = Object.entries(CELL_SETTINGS).map(([name, { description }]) => line(spelled(name), description));
  return [
    "",
    "Experiments:",
    ...EXPERIMENTS.map(({ name, title }) => line(name, title)),
    "",
    "Settings:",
    ...settings,
  ].join("\n");
}

function collectSetting(text: string, earlier: Partial<CellSettings> = {}): Partial<CellSettings> {
  const [name, [value, ...more]] = parseAssignment(text);
  if (more.length > 0) throw new InvalidArgumentError("Expected one value; --vary takes several.");
  return { ...earlier, [name]: value };
}

function collectVariation(text: string, earlier: Variations = {}): Variations {
  const [name, values] = parseAssignment(text);
  return { ...earlier, [name]: [...(earlier[name] ?? []), ...values] };
}

function parseAssignment(text: string): [SettingName, number[]] {
  const [, given, values = ""] = /^([^=]*)=(.*)$/.exec(text) ?? [];
  const name = SETTING_NAMES.find((known) => spelled(known) === given);
  if (!name) throw new InvalidArgumentError(`Expected one of ${SETTING_NAMES.map(spelled).join(", ")}, and then =.`);
  return [name, values.split(",").map(SETTING_PARSERS[CELL_SETTINGS[name].kind])];
}
