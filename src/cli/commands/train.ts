import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { ARCHITECTURES } from "../../models/config.js";
import { spelled } from "../../study/settings.js";
import {
  FINE_TUNING_SETTINGS,
  type FineTuningSettings,
  NUMERIC_SETTINGS,
  type NumericSettings,
  PAPER_SETTINGS,
  type Settings,
  withDefaults,
} from "../../training/settings.js";
import { parseCount, SETTING_PARSERS } from "../number-parsers.js";
import { printNotice } from "../output.js";

interface TrainOptions extends Partial<Settings> {
  readonly data: string;
  readonly out: string;
  /** Without a file, the shipped model. */
  readonly from?: string | true;
  readonly pretraining?: string;
  readonly threads?: number;
}

export function addTrainCommand(program: Command): void {
  const command = program
    .command("train")
    .description("train or fine-tune a model on the train split of mined examples, or resume an interrupted run")
    .requiredOption("--data <dir>", "the examples, as `cipherpath mine` wrote them")
    .requiredOption("--out <file>", "where to write the model; checkpoints go beside it")
    .addOption(
      new Option("--from [model]", "fine-tune this model, or the shipped one, and keep its vocabulary").conflicts([
        "architecture",
        "pretraining",
        "without",
        ...Object.keys(NUMERIC_SETTINGS).filter((name) => !(name in FINE_TUNING_SETTINGS)),
      ]),
    )
    .addOption(new Option("--architecture <name>", "the network (default: ranker)").choices(ARCHITECTURES))
    .option("--pretraining <file>", "keep the single-path pretraining in this file, or reuse the one that is there")
    .option("--without <prefix...>", "leave out the features that begin so, to learn what they are worth")
    .option("--threads <n>", "threads for the matrix products (default: all cores)", parseCount);
  for (const [name, { kind, description, default: value }] of Object.entries(NUMERIC_SETTINGS)) {
    const flag = spelled(name);
    command.option(`--${flag} <n>`, `${description} (default: ${defaultsOf(name, value)})`, SETTING_PARSERS[kind]);
  }
  command.action(run);
}

async function run({ data, out, from, pretraining, threads, ...chosen }: TrainOptions): Promise<void> {
  const job = { data, out, threads: threads ?? availableParallelism(), report: printNotice };
  if (from === undefined) {
    const { train } = await import("../../training/train.js");
    await train({ ...job, pretraining, settings: withDefaults(chosen) });
  } else {
    const { fineTune } = await import("../../training/fine-tune.js");
    await fineTune({
      ...job,
      from: from === true ? undefined : from,
      settings: { ...FINE_TUNING_SETTINGS, ...chosen },
    });
  }
}

function defaultsOf(name: string, usual: number): string {
  const others = Object.entries({
    "multi-hylstm": PAPER_SETTINGS[name as keyof NumericSettings],
    "--from": FINE_TUNING_SETTINGS[name as keyof FineTuningSettings],
  }).filter(([, value]) => value !== undefined && value !== usual);
  return [usual, ...others.map(([when, value]) => `${when}: ${value}`)].join("; ");
}
