import type * as Library from "../../../src/index.js";
import type { Subject } from "./subject.js";
import { firstAndWarm } from "./times.js";

const ENTRY = new URL("../../../dist/node/index.js", import.meta.url).href;

export async function timeLibrary({ root, file: { path }, cursor: { offset } }: Subject): Promise<void> {
  const start = performance.now();
  const { createEngine }: typeof Library = await import(ENTRY);
  const engine = await createEngine({ root });
  console.log(`library, createEngine: ${(performance.now() - start).toFixed(0)} ms`);
  console.log(`library, complete: ${await firstAndWarm(() => engine.complete(path, offset))}`);
  console.log(`library, explain: ${await firstAndWarm(() => engine.explain(path, offset))}`);
  console.log(`library, check: ${await firstAndWarm(() => [...engine.check(path)])}`);
}
