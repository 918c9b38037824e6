import { describe, expect, test } from "vitest";
import { MODEL_FORMAT, readModel } from "../../src/models/model-file.js";
import { candidateScores, networkParameters, softmax } from "../../src/models/network.js";
import { Ranker } from "../../src/models/ranker.js";
import { UNKNOWN_WORD, Vocabulary } from "../../src/models/vocabulary.js";
import { loadAsset } from "../../src/node/assets.js";
import { UserError } from "../../src/platform/errors.js";
import { seededRandom } from "../../src/tensor/random.js";
import { encodeSafetensors } from "../../src/tensor/safetensors.js";
import { encodeModel } from "../../src/training/model-writer.js";
import { backend, expectClose, randomWeights } from "../support/tensors.js";
import { CALLS } from "../support/toy-corpus.js";

const vocabulary = {
  tokens: [UNKNOWN_WORD, '"AES"', CALLS[0]],
  features: [UNKNOWN_WORD, "expected:byte[]"],
  pieces: [UNKNOWN_WORD, "#name:doFinal", "#returns:byte[]", "returns:expected"],
};
const sizes = { embeddingSize: 7, lstmSize: 6, lstmLayers: 2, hiddenSize: 5 };
const config = { architecture: "ranker", ...sizes, tokenCount: 3, featureCount: 2, pieceCount: 4 };
const weights = randomWeights(networkParameters(config));
const metadata = {
  config,
  vocabulary,
  provenance: { settings: {}, projects: [], validationOwners: [], chosenEpoch: 1 },
};
const model = await encodeModel(weights, metadata);
const ranker = await Ranker.load(model, loadAsset);

const context = {
  paths: [['"AES"', CALLS[0]], Array(14).fill(CALLS[0])],
  features: ["expected:byte[]"],
  candidates: CALLS.map((token) => ({ token, features: token.endsWith("[]") ? ["returns:expected"] : [] })),
};

test("a saved model gives training's probabilities, to the precision of float16", async () => {
  const [scores] = await backend.run([candidateScores(config, [new Vocabulary(vocabulary).encode(context)])], weights);
  expectClose(ranker.probabilities(context), softmax(scores.data), 2e-3);
});

test("paths that share prefixes with earlier ones give training's probabilities too", async () => {
  const random = seededRandom(1, "paths");
  const upTo = (most) => ({ length: 1 + Math.floor(random() * most) });
  for (let round = 0; round < 300; round++) {
    const paths = Array.from(upTo(5), () => Array.from(upTo(10), () => vocabulary.tokens[random() < 0.5 ? 1 : 2]));
    const served = ranker.probabilities({ ...context, paths });
    if (round % 20 > 0) continue;
    const encoded = new Vocabulary(vocabulary).encode({ ...context, paths });
    const [scores] = await backend.run([candidateScores(config, [encoded])], weights);
    expectClose(served, softmax(scores.data), 2e-3);
  }
});

test("unknown path tokens are skipped over, and unknown features dropped", () => {
  const paths = [['"AES"', "<new>", CALLS[0]], context.paths[1], ["<new>"]];
  const noisy = { ...context, paths, features: ["word:new", ...context.features] };
  expect(ranker.probabilities(noisy)).toEqual(ranker.probabilities(context));
});

test("a context may be empty", () => {
  const candidates = ["a.B.c():void", "a.B.d():void"].map((token) => ({ token, features: [] }));
  expect(ranker.probabilities({ paths: [], features: [], candidates })).toEqual([0.5, 0.5]);
  expect(ranker.probabilities({ ...context, candidates: [] })).toEqual([]);
});

describe("a damaged model is refused in one line", async () => {
  const flipped = (index) => model.map((byte, at) => (at === index ? byte ^ 1 : byte));
  const contents = await readModel(model);
  const changed = (change) => encodeModel(weights, { ...metadata, ...change });

  test.each([
    ["empty", new Uint8Array(), "not a safetensors file"],
    ["text", new TextEncoder().encode("version https://git-lfs"), "not a safetensors file"],
    ["cut in the header", model.slice(0, 100), "truncated"],
    ["cut in the tensors", model.slice(0, -2), "wrong checksum"],
    ["a bit of a weight", flipped(model.length - 9), "wrong checksum"],
    ["a bit of a word", flipped(Buffer.from(model).indexOf("doFinal")), "wrong checksum"],
    ["newer", await encodeSafetensors({ ...MODEL_FORMAT, version: 99 }, contents), "upgrade cipherpath"],
    ["another format", await encodeSafetensors({ ...MODEL_FORMAT, name: "pt" }, contents), "not a cipherpath-model"],
    ["another type", await encodeSafetensors({ ...MODEL_FORMAT, dtype: "F32" }, contents), "wrong type"],
    ["a wrong shape", await changed({ config: { ...config, lstmSize: 9 } }), "of shape"],
    ["a missing tensor", await changed({ config: { ...config, lstmLayers: 3 } }), "no tensor lstm3"],
    ["a short vocabulary", await changed({ vocabulary: { ...vocabulary, pieces: [] } }), "vocabulary"],
    ["an unknown network", await changed({ config: { ...config, architecture: "bert" } }), "architecture"],
  ])("%s", async (_, bytes, cause) => {
    const error = await Ranker.load(bytes, loadAsset).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(new RegExp(`^cannot load the model: .*${cause}.*$`));
  });
});
