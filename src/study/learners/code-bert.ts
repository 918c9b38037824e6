import { join } from "node:path";
import { NO_DROPOUT } from "../../models/layers.js";
import { type CodeInput, codeLogits } from "../../models/transformer/code-bert.js";
import { UserError } from "../../platform/errors.js";
import type { Node } from "../../tensor/graph.js";
import { codeInputs } from "../../training/pretrained/code-inputs.js";
import { loadPretrained } from "../../training/pretrained/load.js";
import type { Case, Descent, Learner, Place, SourceInputs } from "../learner.js";
import { callLoss, fitted, scorerOf } from "./classifier.js";
import { bertDropout, MAX_GRADIENT_NORM } from "./transformers.js";

const keyOf = (place: Place): string => JSON.stringify(place);

/** CodeBERT or, with its data flow, GraphCodeBERT, tuned on the source text before each call. */
export const codeBert =
  (dataFlow: boolean): Learner =>
  async (lesson) => {
    const { cell, tokenCount, tools } = lesson;
    const training = [...lesson.training];
    const { sources, checkpoint } = lesson.source as SourceInputs;
    const pretrained = await loadPretrained(checkpoint, tools.report);
    const config = { ...pretrained.config, frozenLayers: cell.settings.frozenLayers };
    const context = cell.reads === "class" ? "class" : "method";

    const inputs = new Map<string, CodeInput>();
    const read = async (cases: readonly Case[]): Promise<void> => {
      const places = cases.map(({ place }) => place).filter((place) => !inputs.has(keyOf(place)));
      const calls = places.map(({ project, file, line, column }) => ({
        path: join(sources, project, file),
        line,
        column,
      }));
      const found = await codeInputs(pretrained, calls, { context, dataFlow, maxTokens: cell.settings.maxLength });
      for (const [index, { path, line }] of calls.entries()) {
        const input = found[index];
        if (!input) throw new UserError(`no call at ${path}:${line}; --sources must hold each project as it was mined`);
        inputs.set(keyOf(places[index] as Place), input);
      }
    };
    const inputsOf = (cases: readonly Case[]): CodeInput[] =>
      cases.map(({ place }) => inputs.get(keyOf(place)) as CodeInput);
    const logits = (batch: readonly Case[], dropout = NO_DROPOUT): Node =>
      codeLogits(config, inputsOf(batch), tokenCount, dropout);

    await read(training);
    const descent: Descent = {
      loss: (batch, random) => callLoss(logits(batch, bertDropout(random)), batch),
      inherit: async () => pretrained.weights(),
      maxGradientNorm: MAX_GRADIENT_NORM,
      alsoRestsOn: [pretrained.fingerprint, ...inputsOf(training)],
    };
    const modelOf = scorerOf(lesson, async (batch) => {
      await read(batch);
      return logits(batch);
    });
    return fitted(lesson, descent, modelOf);
  };
