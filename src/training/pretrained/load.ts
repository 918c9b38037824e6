import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import type { CodeBertConfig } from "../../models/transformer/code-bert.js";
import { readUserFile, sizeOfUserFile } from "../../node/files.js";
import { UserError } from "../../platform/errors.js";
import { decodeForeignSafetensors } from "../../tensor/safetensors.js";
import type { Weights } from "../../tensor/tensor.js";
import { filesOf } from "./hub.js";
import { robertaConfig, robertaWeights } from "./roberta.js";
import { SubwordTokenizer } from "./tokenizer.js";
import { decodeTorchFile } from "./torch-file.js";

/** The two models of the embedding study's Table 10, by their names on Hugging Face. */
export const CODE_MODELS = {
  codebert: "microsoft/codebert-base",
  graphcodebert: "microsoft/graphcodebert-base",
} as const;

export interface Pretrained {
  readonly config: CodeBertConfig;
  readonly tokenizer: SubwordTokenizer;
  /** Of all its files. */
  readonly fingerprint: string;
  /** Reads them anew, so that half a gigabyte is not held through the training. */
  weights(): Weights;
}

/** A model with RoBERTa's architecture, from a folder or by its name on Hugging Face. Any failure is a `UserError`. */
export async function loadPretrained(source: string, report: (line: string) => void): Promise<Pretrained> {
  const find = filesOf(source, report);
  // A model of another kind is refused before its weights are downloaded.
  const configFile = await find("config.json");
  const config = decoding(configFile, (bytes) => robertaConfig(JSON.parse(bytes.toString())));
  const [vocabFile, mergesFile] = [await find("vocab.json"), await find("merges.txt")];
  const merges = decoding(mergesFile, String);
  const tokenizer = decoding(
    vocabFile,
    (bytes) => new SubwordTokenizer(JSON.parse(bytes.toString()), merges, config.tokenCount),
  );
  const weightsFile = await find("model.safetensors", "pytorch_model.bin");

  const weights = (): Weights =>
    decoding(weightsFile, (bytes) =>
      robertaWeights(
        config,
        weightsFile.endsWith(".bin") ? decodeTorchFile(weightsFile, bytes) : decodeForeignSafetensors(bytes),
      ),
    );
  return { config, tokenizer, weights, fingerprint: await hashOf([configFile, vocabFile, mergesFile, weightsFile]) };
}

function decoding<Result>(path: string, decode: (bytes: Buffer) => Result): Result {
  const bytes = readUserFile(path) as Buffer;
  try {
    return decode(bytes);
  } catch (error) {
    // The parsers' messages can quote the file.
    const cause = (error as Error).message.replace(/\p{C}+/gu, " ");
    throw new UserError(`cannot load ${path}: ${cause}`, { cause: error });
  }
}

async function hashOf(paths: readonly string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) {
    hash.update(`${sizeOfUserFile(path)}\n`);
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(chunk);
  }
  return hash.digest("hex");
}
