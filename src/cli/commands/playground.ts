import type { Command } from "commander";
import { wholeNumberParser } from "../number-parsers.js";
import { printLines } from "../output.js";

const MAX_PORT = 65535;

export function addPlaygroundCommand(program: Command): void {
  program
    .command("playground")
    .description("serve a page, to this machine alone, on which to try Cipherpath in a browser")
    .option("--port <n>", "the port to listen on (default: any free one)", wholeNumberParser(0, MAX_PORT))
    .action(async ({ port = 0 }: { readonly port?: number }) => {
      const { servePlayground } = await import("../playground.js");
      printLines([`The playground is at ${await servePlayground(port)} until you press Ctrl-C.`]);
    });
}
