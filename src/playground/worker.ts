// The engine, off the page's thread so that typing never waits for it.
import { configFrom } from "../checking/config.js";
import { mayHideFinding } from "../checking/notices.js";
import { reviewFile } from "../checking/review-file.js";
import { drawGraph } from "../completion/drawing/draw-graph.js";
import { Engine } from "../completion/engine.js";
import { ENGINE_ASSETS } from "../platform/assets.js";
import type { Analysis, Answer, Question } from "./messages.js";

const CONFIG = configFrom({}, "the playground");
const starting = startEngine();
let checked: { readonly text: string; readonly review: ReturnType<typeof reviewFile> } | undefined;
let openPath = "";

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  const answer: Answer = await starting
    .then((engine) => analyse(engine, data))
    .catch((error: Error) => ({ failure: error.message }));
  postMessage(answer);
});

async function startEngine(): Promise<Engine> {
  const assets = new Map(await Promise.all(ENGINE_ASSETS.map(async (name) => [name, await download(name)] as const)));
  return Engine.create({ loadAsset: (name) => assets.get(name) ?? new Uint8Array() });
}

async function download(name: string): Promise<Uint8Array> {
  const response = await fetch(`data/${name}`);
  if (!response.ok) throw new Error(`data/${name} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

function analyse(engine: Engine, { path, text, offset }: Question): Analysis {
  if (path !== openPath) engine.removeFile(openPath);
  openPath = path;
  engine.setFile(path, text);
  const explanation = engine.explain(path, offset);
  if (checked?.text !== text) {
    const options = { level: "warning", textOf: () => text, shownPath: () => path, stablePath: () => path } as const;
    checked = { text, review: reviewFile(path, engine.check(path, CONFIG), CONFIG, options) };
  }
  const { findings = [], notices = [] } = checked.review;
  const read = new Set(explanation?.paths.flat());
  return {
    completion: explanation,
    svg: explanation ? drawGraph(explanation) : "",
    readLines:
      explanation?.nodes.filter(({ id, kind }) => read.has(id) && kind !== "cursor").map(({ line }) => line) ?? [],
    findings,
    isPartial: notices.some(mayHideFinding),
  };
}
