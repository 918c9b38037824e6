// Which cell answers each of an experiment's questions, and in which order the cells run.

import { fingerprintOf } from "../training/checkpoint.js";
import { CODE_MODELS } from "../training/pretrained/load.js";
import { type Cell, cellOf, isTransformer, labelOf, readsSource } from "./design.js";
import { designsOf, type Experiment, type Measure } from "./experiment.js";
import { MAIN_DESIGNS } from "./experiments/designs.js";
import type { CellInputs } from "./inputs.js";
import { PRESETS, type Preset, type PresetName } from "./presets.js";
import { type NotRun, PROTOCOLS, type Protocol, RESULTS_FORMAT } from "./results.js";
import { type CellSettings, type SettingName, spelled } from "./settings.js";

export interface Choices {
  readonly preset: PresetName;
  /** The user's changes to every cell, over the preset's. */
  readonly set: Partial<CellSettings>;
  inputsOf(cell: Cell): CellInputs;
}

export interface PlannedCell {
  readonly status: "planned";
  /** Of the cell, and of the paths and content of all that it reads. */
  readonly id: string;
  readonly label: string;
  readonly cell: Cell;
  readonly inputs: CellInputs;
  /** How its settings fall short of the paper's. Only a run shows whether a limit on the data cuts anything. */
  readonly reduced: readonly string[];
}

export const notRun = (why: string): NotRun => ({ status: "not run", why });

export function planCell(measure: Measure, protocol: Protocol, choices: Choices): PlannedCell | NotRun {
  const ofPaper = cellOf(measure, protocol);
  // The rows of a sweep must differ in nothing else, so the preset is not told of their values.
  const preset: Preset = PRESETS[choices.preset];
  const changes = preset.changesTo(cellOf({ ...measure, swept: {} }, protocol), measure.swept !== undefined);
  if (!changes) return notRun(`the ${choices.preset} preset leaves it out`);
  const cell = cellOf(measure, protocol, { ...changes, ...choices.set });
  const inputs = choices.inputsOf(cell);
  const { hiddenSize, heads } = cell.settings;
  if (readsSource(cell) && !inputs.source) return notRun("it needs --sources");
  if (measure.exam?.startsWith("apps") && !inputs.apps) return notRun("it needs --apps");
  if (isTransformer(cell) && hiddenSize % heads !== 0) return notRun(`${heads} heads cannot share ${hiddenSize} units`);
  if (cell.settings.trainingShare === 0) return notRun("it has no share of the data");
  return {
    status: "planned",
    id: fingerprintOf([RESULTS_FORMAT, cell, inputs]).slice(0, 16),
    label: `${labelOf(measure)} (${protocol})`,
    cell,
    inputs,
    reduced: [...shortfallsOf(cell.settings, ofPaper.settings), ...standInsOf(cell, inputs)],
  };
}

/** Each cell once, however many tables show it. */
export function planCells(
  experiments: readonly Experiment[],
  protocols: readonly Protocol[],
  choices: Choices,
): PlannedCell[] {
  const seen = new Set<string>();
  return protocols
    .flatMap((protocol) =>
      experiments.flatMap(designsOf).map((measure) => ({ measure, protocol, turn: turnOf(measure, protocol) })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ measure, protocol }) => planCell(measure, protocol, choices))
    .filter((planned) => planned.status === "planned")
    .filter(({ id }) => seen.size < seen.add(id).size);
}

const MAIN_LABELS = MAIN_DESIGNS.map(labelOf);

/** The main findings by the strict protocol, then by the papers'; then the rest in that order, the code models last. */
function turnOf(measure: Measure, protocol: Protocol): number {
  const place = MAIN_LABELS.indexOf(labelOf(measure));
  const stage = place >= 0 ? 0 : readsSource(measure) ? 2 : 1;
  return 1000 * stage + 100 * PROTOCOLS.indexOf(protocol) + Math.max(place, 0);
}

/** More of these is no fault. */
const EFFORTS: readonly SettingName[] = [
  "epochs",
  "pretrainingEpochs",
  "embeddingEpochs",
  "embeddingSize",
  "maxLength",
];
/** A table's row or column may be named after these, so any change is told. */
const SHAPES: readonly SettingName[] = ["hiddenSize", "layers", "order", "trainingShare"];

function shortfallsOf(ours: CellSettings, papers: CellSettings): string[] {
  const changed = [
    ...EFFORTS.filter((name) => ours[name] < papers[name]),
    ...SHAPES.filter((name) => ours[name] !== papers[name]),
  ];
  return [
    ...changed.map((name) => `${spelled(name)} ${ours[name]}, not ${papers[name]}`),
    ...(ours.frozenLayers > 0 ? [`the lowest ${ours.frozenLayers} layers are frozen`] : []),
    ...(ours.pathsPerCall > 0 ? [`an epoch draws ${ours.pathsPerCall} of a call's single paths, not all`] : []),
  ];
}

function standInsOf({ model }: Cell, { source }: CellInputs): string[] {
  if (!source) return [];
  const usual = CODE_MODELS[model as keyof typeof CODE_MODELS];
  return source.checkpoint === usual
    ? []
    : [`its weights are from ${source.checkpoint}, and may not be those of ${usual}`];
}
