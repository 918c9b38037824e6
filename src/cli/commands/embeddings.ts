import type { Command } from "commander";
import type { EmbeddingsOptions } from "../embeddings.js";
import { parseCount } from "../number-parsers.js";

const TOKEN = "a call, as in 'Cipher.doFinal(byte[])', or a constant, as in AES";

export function addEmbeddingsCommand(program: Command): void {
  const embeddings = program
    .command("embeddings")
    .description("explore or export the embeddings of calls and constants");
  const subcommand = (name: string, description: string): Command =>
    embeddings
      .command(name)
      .description(description)
      .option("--from <file>", "a model, or word2vec text such as `study` writes (default: the shipped model)");
  const listing = (name: string, description: string): Command =>
    subcommand(name, description)
      .option("--top <n>", "how many to list", parseCount, 10)
      .option("--json", "print JSON");

  listing("neighbours", "list the tokens nearest to one")
    .alias("neighbors")
    .argument("<TOKEN>", TOKEN)
    .action(async (name: string, options: EmbeddingsOptions) => {
      await (await import("../embeddings.js")).printNeighbours(name, options);
    });
  listing("analogy", "A is to B as C is to what?")
    .argument("<A>", TOKEN)
    .argument("<B>")
    .argument("<C>")
    .action(async (a: string, aPrime: string, b: string, options: EmbeddingsOptions) => {
      await (await import("../embeddings.js")).printAnswers([a, aPrime, b], options);
    });
  subcommand("test", "rank the answers of 14 analogies in four categories")
    .option("--json", "print JSON")
    .action(async (options: EmbeddingsOptions) => {
      await (await import("../embeddings.js")).printAnalogyTests(options);
    });
  subcommand("export", "write the embeddings as word2vec text")
    .requiredOption("--out <file>", "where to write them")
    .action(async ({ from, out }: { readonly from?: string; readonly out: string }) => {
      await (await import("../exports.js")).writeWord2vec(from, out);
    });
}
