import { dep2vec } from "../../models/dep2vec.js";
import { EMBEDDINGS } from "../../models/lstm.js";
import { UNKNOWN_ID } from "../../models/vocabulary.js";
import { UserError } from "../../platform/errors.js";
import { parametersOf } from "../../tensor/graph.js";
import { seededRandom, shuffled } from "../../tensor/random.js";
import type { Weights } from "../../tensor/tensor.js";
import { fingerprintOf } from "../../training/checkpoint.js";
import { accuracyIn } from "../../training/confidence.js";
import { runStage, type Stage, type Tools } from "../../training/run-stage.js";
import { inBatches, sampleEpoch } from "../../training/sampling.js";
import { type Cell, countsInSet, isTransformer, readsSource } from "../design.js";
import type { Descent, Lesson, Model, SourceInputs } from "../learner.js";
import { atMost, type Split, taskCalls } from "../protocols.js";
import { pretrainingSettings } from "../settings.js";
import { scoresOf } from "../tallies.js";
import { contextsOf, Encoding, singly, type WeightedCase } from "./encoding.js";
import { Examiner } from "./examiner.js";
import { keptModel, type Trained } from "./kept-models.js";
import { PackedCases } from "./packed-cases.js";

export interface Workplace {
  readonly tools: Tools;
  /** Where weights and checkpoints are kept. */
  readonly models: string;
  readonly source?: SourceInputs | undefined;
}

const QUESTIONS_AT_ONCE = 512;
/** A Transformer takes about 0.1 MB for each token and layer, so a batch goes through it in parts. */
const TOKENS_AT_ONCE = 2500;

function partSizeOf(cell: Cell): number | undefined {
  if (!isTransformer(cell) && !readsSource(cell)) return undefined;
  return Math.ceil(TOKENS_AT_ONCE / cell.settings.maxLength / (cell.reads === "paths" ? 3 : 1));
}

/** The lesson of one cell. A learner sees it only as a `Lesson`, which has no way to the test cases. */
export class Course implements Lesson {
  readonly encoding: Encoding;
  readonly tokenCount: number;
  readonly training: PackedCases;
  readonly tools: Tools;
  readonly source: SourceInputs | undefined;
  /** What `fit` came to. */
  fitted: Omit<Trained, "weights"> = { epoch: 0, curve: [] };
  /** Of all that words, embeddings and pretrainings come from. A stage may learn from fewer calls itself. */
  readonly #origin: string;

  /** Each epoch is judged on one sample, drawn as an epoch's is. */
  readonly #choosing: readonly WeightedCase[];

  /** `readSplit` is asked whenever calls are needed, so that none is held during a descent. */
  constructor(
    readonly cell: Cell,
    private readonly readSplit: () => Pick<Split, "training" | "choosing">,
    private readonly workplace: Workplace,
  ) {
    const { settings } = cell;
    const split = readSplit();
    this.encoding = new Encoding(cell, split.training);
    this.tokenCount = this.encoding.tokens.length;
    this.training = new PackedCases(
      this.encoding.cases(atMost(taskCalls(split.training, settings), settings.maxCalls)),
    );
    if (this.training.length === 0) throw new UserError(`no training call has anything to read as ${cell.reads}`);
    const choosing = this.encoding.cases(atMost(split.choosing, settings.maxTestCalls));
    this.#choosing = sampleEpoch(choosing, seededRandom(0, "choosing")).map((item) => ({
      ...item,
      worth: item.worth / item.weight,
    }));
    this.#origin = fingerprintOf(split.training.map((call) => [contextsOf(call, singly(cell.reads)), call.label]));
    this.tools = workplace.tools;
    this.source = workplace.source;
  }

  examinerOf(cases: readonly WeightedCase[]): Examiner {
    return new Examiner(cases, this.training, partSizeOf(this.cell) ?? QUESTIONS_AT_ONCE);
  }

  readonly embeddings = async (): Promise<Weights> => {
    const { seed, embeddingEpochs, embeddingSize, minCount } = this.cell.settings;
    const restsOn = ["skip-gram", seed, embeddingEpochs, embeddingSize, minCount, this.#origin];
    const { weights } = await keptModel(this.workplace.models, fingerprintOf(restsOn), async () => {
      // The papers subsample frequent sequences. We take each distinct one once.
      const sentences = this.encoding.sentences(this.readSplit().training);
      this.tools.report(`skip-gram: ${embeddingEpochs} epochs of ${sentences.length} distinct sequences`);
      const random = seededRandom(seed, "skip-gram");
      const epochs = Array.from({ length: embeddingEpochs }, () => shuffled(sentences, random));
      const vectors = dep2vec(epochs, this.tokenCount, embeddingSize, random);
      return { weights: new Map([[EMBEDDINGS, vectors]]), epoch: embeddingEpochs, curve: [] };
    });
    return weights;
  };

  async pretrain(name: string, descent: Descent): Promise<Weights> {
    const { reads, settings } = this.cell;
    const cases = new PackedCases(
      this.encoding.cases(atMost(this.readSplit().training, settings.maxCalls), singly(reads)),
    );
    const stage = { name, epochs: settings.pretrainingEpochs };
    return (await this.#descend(stage, descent, cases, [pretrainingSettings(settings)])).weights;
  }

  async fit(descent: Descent, modelOf: (weights: Weights) => Model): Promise<Weights> {
    const { model, protocol, settings } = this.cell;
    const choosing = this.#choosing;
    const examiner = this.examinerOf(choosing);
    const accuracy = async (weights: Weights): Promise<number> =>
      accuracyIn(scoresOf(await examiner.tally(modelOf(weights)), countsInSet(this.cell)));
    const stage = { name: "training", epochs: settings.epochs, accuracy: choosing.length > 0 ? accuracy : undefined };
    // The n-grams are counted after the descent.
    const restsOn = [model, protocol, { ...settings, order: 0 }, fingerprintOf(choosing.map(essenceOf))];
    const { weights, ...fitted } = await this.#descend(stage, descent, this.training, restsOn);
    this.fitted = fitted;
    return weights;
  }

  #descend(
    given: Pick<Stage<number>, "name" | "epochs" | "accuracy">,
    { loss, inherit, maxGradientNorm, alsoRestsOn = [] }: Descent,
    cases: PackedCases,
    restsOn: readonly unknown[],
  ): Promise<Trained> {
    const { seed, learningRate, batchSize } = this.cell.settings;
    // A recurrent weight is reached only at a second step.
    const probe = { ...this.training.get(0), sequences: [[UNKNOWN_ID, UNKNOWN_ID]] };
    const parameters = parametersOf(loss([probe], seededRandom(seed, "probe")));
    const parts = [given.name, parameters, this.#origin, ...restsOn, ...alsoRestsOn, ...Array.from(cases, essenceOf)];
    return keptModel(this.workplace.models, fingerprintOf(parts), (checkpoint) =>
      runStage<number>(
        {
          ...given,
          parameters,
          seed,
          learningRate,
          weightDecay: 0,
          maxGradientNorm,
          partSize: partSizeOf(this.cell),
          checkpoint,
          inherit,
          loss: (indices, random) =>
            loss(
              indices.map((index) => cases.get(index)),
              random,
            ),
          batches: (random) => inBatches(cases.sample(random), batchSize),
        },
        this.tools,
      ),
    );
  }
}

const essenceOf = ({ sequences, label, rest, weight, worth }: WeightedCase): unknown => [
  sequences,
  label,
  rest,
  weight,
  worth,
];
