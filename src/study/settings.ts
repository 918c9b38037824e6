import { type NumericSetting, setting } from "../training/settings.js";

/** The defaults are the papers'. A limit of 0 is none. */
export const CELL_SETTINGS = {
  seed: setting("whole", 1, "seed of a model's start and of its batches; it does not move the split"),
  epochs: setting("count", 10, "epochs of training"),
  pretrainingEpochs: setting("count", 10, "epochs of single-path or masked-language pretraining"),
  embeddingEpochs: setting("whole", 10, "epochs of skip-gram"),
  batchSize: setting("count", 1024, "cases in a step"),
  learningRate: setting("amount", 0.001, "peak learning rate"),
  embeddingSize: setting("count", 300, "size of a token's embedding"),
  hiddenSize: setting("count", 256, "units in a layer"),
  layers: setting("count", 2, "layers of an LSTM or a Transformer"),
  heads: setting("count", 4, "attention heads"),
  frozenLayers: setting("whole", 0, "lowest layers of CodeBERT that are not trained"),
  maxLength: setting("count", 10, "tokens that a model reads, nearest to the call"),
  order: setting("count", 3, "the n of SLANG's n-grams"),
  minCount: setting("count", 5, "training calls whose context must hold a token"),
  trainingShare: setting("amount", 1, "share of the training calls, owner by owner, that the task may use"),
  maxCalls: setting("whole", 0, "most calls that a network trains or pretrains on"),
  maxTestCalls: setting("whole", 0, "most calls in a test or validation set"),
  pathsPerCall: setting("whole", 0, "how many of a call's paths an epoch draws for a single-path model"),
} satisfies Record<string, NumericSetting>;

export type SettingName = keyof typeof CELL_SETTINGS;
export type CellSettings = Readonly<Record<SettingName, number>>;

export const SETTING_NAMES = Object.keys(CELL_SETTINGS) as SettingName[];

export function settingsFrom(chosen: (name: SettingName) => number | undefined): CellSettings {
  const entries = SETTING_NAMES.map((name) => [name, chosen(name) ?? CELL_SETTINGS[name].default]);
  return Object.fromEntries(entries) as CellSettings;
}

/** Cells whose settings come to the same here share a pretraining. */
export const pretrainingSettings = (settings: CellSettings): CellSettings => ({
  ...settings,
  epochs: 0,
  trainingShare: 0,
  maxTestCalls: 0,
});

/** `batch-size` for `batchSize`, as on the command line. */
export const spelled = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
