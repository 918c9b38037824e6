// Types files in from their first character, with a completion after each, and reports failures and the longest waits.
// Usage: tsx scripts/benchmarks/type-in.ts FILE...
import { createEngine } from "../../src/node/create-engine.js";
import { readSource } from "../../src/node/source-files.js";
import { spreadOf } from "./interfaces/times.js";

const engine = await createEngine();
const times: number[] = [];
let answered = 0;
for (const path of process.argv.slice(2)) {
  const text = readSource(path);
  const skipped = engine.skipped;
  for (let length = 1; length <= text.length; length++) {
    const start = performance.now();
    engine.setFile(path, text.slice(0, length));
    if (engine.complete(path, length)?.suggestions.length) answered++;
    times.push(performance.now() - start);
  }
  engine.removeFile(path);
  if (engine.skipped > skipped) console.log(`${path}: ${engine.skipped - skipped} places could not be analysed`);
}
console.log(`${spreadOf(times)} keystrokes. ${answered} got suggestions, and ${engine.skipped} failed.`);
