// How long cells will take, from the arithmetic that they need.

import { TRANSFORMER_BASE } from "../models/transformer/config.js";
import { memoized } from "../platform/memoize.js";
import { contextsOf, Encoding, singly } from "./cell/encoding.js";
import { type Cell, completes, isTransformer, MODELS, type Reading, readsSource } from "./design.js";
import { atMost, type Call, type Split } from "./protocols.js";
import type { Protocol } from "./results.js";
import { pretrainingSettings } from "./settings.js";

/** Multiply-adds a second, as two cores of a server reach them in training. A run corrects this as it goes. */
const USUAL_SPEED = 36e9;
const SKIP_GRAM_SPEED = 0.8e9;
const SECONDS_TO_SET_UP = 1;
/** The gradients cost twice what the outputs do. */
const TRAINING_FACTOR = 3;
/** Of all the paths of a test, about this share is distinct. */
const DISTINCT_SHARE = 0.4;
/** Skip-gram's window reaches about five neighbours, each with five negatives and three passes over a vector. */
const SKIP_GRAM_FACTOR = 90;
const SAMPLE_CALLS = 1000;

/** Of an average call. */
interface Size {
  readonly sequences: number;
  /** In all its sequences together. */
  readonly tokens: number;
}

/** The seconds that each cell should take on two cores. A pretraining that cells share counts for the first. */
export function expectedSeconds(cells: readonly Cell[], splitOf: (protocol: Protocol) => Split): number[] {
  const sizes = new Map<string, Size>();
  const vocabularies = new Map<Reading, number>();
  const counted = new Set<string>();
  const once = (key: unknown, seconds: number): number =>
    counted.size < counted.add(JSON.stringify(key)).size ? seconds : 0;

  return cells.map((cell) => {
    const { model, reads, protocol, settings } = cell;
    const { training, choosing, test, newProjects } = splitOf(protocol);
    const { uses } = MODELS[model];
    const words = memoized(vocabularies, singly(reads), () => new Encoding(cell, training).tokens.length);
    const sizeOf = (reading: Reading, maxLength = settings.maxLength): Size =>
      memoized(sizes, `${reading} ${maxLength}`, () =>
        averageSize(training.slice(0, SAMPLE_CALLS), reading, maxLength),
      );
    const forward = (calls: number, reading: Reading, isDrawn: boolean): number => {
      const { sequences, tokens } = sizeOf(reading, completes(cell) ? 2 * settings.maxLength : settings.maxLength);
      const drawn = isDrawn ? Math.min(1, (settings.pathsPerCall || sequences) / sequences) : DISTINCT_SHARE;
      return (
        (calls * (reading === "path" ? drawn : 1) * multiplyAdds(cell, { sequences, tokens }, words)) / USUAL_SPEED
      );
    };
    const tested = (calls: readonly Call[]): number => atMost(calls, settings.maxTestCalls).length;
    const learned = (share: number): number =>
      Math.min(training.length * Math.min(share, 1), settings.maxCalls || training.length);

    const skipGram =
      sizeOf(singly(reads), Number.POSITIVE_INFINITY).tokens * training.length * DISTINCT_SHARE * SKIP_GRAM_FACTOR;
    const embedding = (skipGram * settings.embeddingSize * settings.embeddingEpochs) / SKIP_GRAM_SPEED;
    const pretraining = settings.pretrainingEpochs * TRAINING_FACTOR * forward(learned(1), singly(reads), true);
    const epoch =
      TRAINING_FACTOR * forward(learned(settings.trainingShare), reads, true) + forward(tested(choosing), reads, true);
    const exams = forward(tested(test) + (newProjects === test ? 0 : tested(newProjects)), reads, false);
    const corpus = [protocol, singly(reads)];
    const pretrained = pretrainingSettings(settings);
    return (
      SECONDS_TO_SET_UP +
      (uses.includes("embeddingEpochs") ? once([corpus, settings.embeddingSize], embedding) : 0) +
      (uses.includes("pretrainingEpochs") ? once([corpus, isTransformer(cell), pretrained], pretraining) : 0) +
      (uses.includes("epochs")
        ? once({ ...cell, settings: { ...settings, order: 0 } }, settings.epochs * epoch) + exams
        : 0)
    );
  });
}

function averageSize(calls: readonly Call[], reads: Reading, maxLength: number): Size {
  if (readsSource({ reads })) return { sequences: 1, tokens: maxLength };
  const sequences = calls.flatMap((call) => contextsOf(call, reads) ?? []);
  const tokens = sequences.reduce((sum, { length }) => sum + Math.min(length, maxLength), 0);
  return { sequences: Math.max(1, sequences.length / calls.length), tokens: tokens / calls.length };
}

/** Of one pass forward over a call. */
function multiplyAdds(cell: Cell, { sequences, tokens }: Size, words: number): number {
  const { hiddenSize, layers, embeddingSize, frozenLayers } = cell.settings;
  if (readsSource(cell)) {
    // A frozen layer has no gradients.
    const { layers: all, hiddenSize: width } = TRANSFORMER_BASE;
    return tokens * 12 * width ** 2 * (all - Math.min(frozenLayers, all) / 2);
  }
  const answers = (completes(cell) ? tokens / 2 : sequences) * hiddenSize * words;
  if (isTransformer(cell)) return answers + (tokens + sequences) * 12 * hiddenSize ** 2 * layers;
  if (cell.model === "slang") return answers + tokens * hiddenSize ** 2;
  const input = cell.model.startsWith("one-hot") ? 0 : embeddingSize;
  return answers + tokens * 4 * hiddenSize * (input + (2 * layers - 1) * hiddenSize);
}
