import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { damageCall } from "../../../src/frontends/java/damage.js";
import { outlineOf } from "../../../src/frontends/java/outline.js";
import { Editor, OUR_SERVER } from "./editor.js";
import type { Subject } from "./subject.js";
import { millisecondsOf, spreadOf } from "./times.js";

const MAX_SITES = 500;

/** From opening a half-typed file, with no project around it, to its completions. The first request does not count. */
export async function timeAlone({ cryptoFiles }: Subject, jdtls: string | undefined): Promise<void> {
  const sites = cryptoFiles.flatMap((file) => file.calls.map((call) => ({ file, call })));
  const stride = Math.ceil(sites.length / MAX_SITES);
  const scratch = mkdtempSync(join(tmpdir(), "cipherpath-benchmark-"));
  const peer = jdtls === undefined ? {} : { "Eclipse JDT LS": [jdtls, "-data", join(scratch, "data")] };
  try {
    for (const [name, command] of Object.entries({ Cipherpath: OUR_SERVER, ...peer })) {
      const editor = await Editor.start(command);
      const times: number[] = [];
      for (const { file, call } of sites.filter((_, index) => index % stride === 0)) {
        const path = join(mkdtempSync(join(scratch, "site")), basename(file.path));
        const text = damageCall(file.text, outlineOf(file.text), call.offset, "typing");
        writeFileSync(path, text);
        const ask = (): Promise<unknown> => {
          editor.open(path, text);
          return editor.complete({ line: call.line - 1, character: call.column - 1 });
        };
        times.push(await millisecondsOf(ask));
      }
      editor.stop();
      console.log(`alone, ${name}: ${spreadOf(times.slice(1))}`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
