import type { CheckOptions, FileReport } from "../checking/report.js";
import type { TextQuery } from "../frontends/java/file-search.js";
import type { Reread } from "../frontends/java/source-file.js";
import { Ranker } from "../models/ranker.js";
import type { AssetLoader } from "../platform/assets.js";
import { mentionsCrypto } from "../platform/crypto-apis.js";
import type { Target } from "../platform/target.js";
import type { Scorer } from "./arguments/fill.js";
import { wantsConstant } from "./candidates.js";
import { explainSlice } from "./explanation.js";
import { rehearsals } from "./rehearsal.js";
import type { Completion, Explanation, Suggestion } from "./results.js";
import type { Situation } from "./situation.js";
import { suggestArguments } from "./suggest-arguments.js";
import { suggestCalls } from "./suggest-calls.js";
import { suggestFlow } from "./suggest-flow.js";
import { type Verdicts, Vetter } from "./vetting.js";
import { createToolkit, Workspace } from "./workspace.js";
import { qualifiedText } from "./writing/code.js";

const MAX_PREPARED_METHODS = 12;
const REHEARSAL_PATH = "Rehearsal.java";
const CRYPTO_MENTION: TextQuery = { name: "", key: "crypto package", matches: mentionsCrypto };

export interface EngineOptions {
  readonly loadAsset: AssetLoader;
  /** The bytes of a model file. The shipped model is the default. */
  readonly model?: Uint8Array;
}

export interface CompleteOptions {
  /** The most suggestions to return. The default is 5. */
  readonly top?: number | undefined;
  /** Each part that is given overrides what the Maven or Gradle file says. */
  readonly target?: Partial<Target> | undefined;
}

/** Completes and checks crypto code in a set of files that the caller hands in. Offsets count UTF-16 code units. */
export class Engine {
  readonly #score: Scorer;
  /** What the latest completion worked out, which holds for as long as only its name is typed. */
  #latest: { readonly place: Situation; readonly verdicts: Verdicts } | undefined;

  private constructor(
    private readonly workspace: Workspace,
    private readonly ranker: Ranker,
  ) {
    this.#score = (context) => ranker.probabilities(context);
  }

  static async create({ loadAsset, model }: EngineOptions): Promise<Engine> {
    const [toolkit, ranker] = await Promise.all([
      createToolkit(loadAsset),
      Ranker.load(model ?? loadAsset("model.safetensors"), loadAsset),
    ]);
    return new Engine(new Workspace(toolkit), ranker);
  }

  /** How many methods could not be analysed so far. */
  get skipped(): number {
    return this.workspace.skipped.size;
  }

  /**
   * Adds or replaces a Java, `.properties`, Maven or Gradle file. It is parsed only when something needs it. Given a
   * way to read a Java file again, the engine does not hold its text until then either.
   */
  setFile(path: string, text: string, reread?: Reread): void {
    if (path !== this.#latest?.place.cursor.file.path) this.#latest = undefined;
    this.workspace.setFile(path, text, reread);
  }

  removeFile(path: string): void {
    this.#latest = undefined;
    this.workspace.removeFile(path);
  }

  /** The misuse in one file. Other work may run wherever it yields, but not an edit of that file. */
  check(path: string, options?: CheckOptions): Generator<void, FileReport> {
    return this.workspace.check(path, options);
  }

  /** Does ahead of time the parsing that a first request in this file would need. Other work may run wherever it yields. */
  *prepare(path: string): Generator<void> {
    const file = this.workspace.sources.file(path);
    if (!file || !(this.workspace.sources.hasRoom || file.isHeld) || !file.matches(CRYPTO_MENTION)) return;
    yield* this.workspace.lowerAhead(file);
    const { revision } = this.workspace.sources;
    const calls = this.workspace.sources.file(path) ? this.workspace.cryptoCallsIn(path) : [];
    // The last call of a method slices through most of what its other calls would.
    for (const { offset } of [...new Map(calls.map((call) => [call.body, call])).values()].slice(
      0,
      MAX_PREPARED_METHODS,
    )) {
      this.complete(path, offset, { top: 1 });
      yield;
      if (this.workspace.sources.revision !== revision) return;
    }
  }

  /** Completes code of its own, apart from the caller's files, since JavaScript is slow until it has run often. */
  *rehearse(): Generator<void> {
    const scratch = new Engine(new Workspace(this.workspace.toolkit), this.ranker);
    for (const { text, offset } of rehearsals()) {
      scratch.setFile(REHEARSAL_PATH, text);
      scratch.complete(REHEARSAL_PATH, offset);
      scratch.removeFile(REHEARSAL_PATH);
      yield;
    }
  }

  /** What could be written at the offset, or nothing outside crypto code. */
  complete(path: string, offset: number, options: CompleteOptions = {}): Completion | undefined {
    const earlier = this.#latest?.place;
    const situation = this.workspace.situationAt(path, offset, { target: options.target, earlier });
    if (!situation) return undefined;
    // A flow reads more of the graph each time.
    const isKept = situation.cursor.kind !== "statement";
    if (situation.slice !== earlier?.slice)
      this.#latest = isKept ? { place: situation, verdicts: new Map() } : undefined;
    return this.#complete(situation, options, this.#latest?.verdicts);
  }

  explain(path: string, offset: number, options: CompleteOptions = {}): Explanation | undefined {
    const situation = this.workspace.situationAt(path, offset, options);
    const slice = situation && explainSlice(situation.slice, (source) => this.workspace.fileAt(source).text);
    const completion = situation && this.#complete(situation, options);
    return slice && completion && { ...completion, ...slice };
  }

  #complete(situation: Situation, options: CompleteOptions, verdicts?: Verdicts): Completion | undefined {
    const { state, start, end, file } = situation.cursor;
    const suggestions = this.workspace.orSkip(`${file.path}@${start}`, () =>
      this.#suggest(situation, options, verdicts),
    );
    return suggestions && { state, start, end, suggestions };
  }

  #suggest(situation: Situation, { top = 5, target }: CompleteOptions, verdicts?: Verdicts): Suggestion[] {
    const { cursor, types, use } = situation;
    const vetterOf = (place: Situation, known?: Verdicts): Vetter =>
      new Vetter(place, this.workspace.judgeOf(cursor.file, { platform: situation.target.platform }), known);
    if (cursor.kind === "statement") {
      return suggestFlow(situation, this.#score, (lines) => {
        const head = `${cursor.text.slice(0, cursor.start)}${lines.map(qualifiedText).join(" ")}\n`;
        const next = this.workspace.situationAt(cursor.file.path, head.length, {
          target,
          buffer: head + cursor.text.slice(cursor.end),
        });
        return next && { situation: next, vetter: vetterOf(next) };
      });
    }
    const wantsCall = situation.methods.length > 0 && !wantsConstant(types, cursor, use);
    const vetter = vetterOf(situation, verdicts);
    return (wantsCall ? suggestCalls : suggestArguments)(situation, this.#score, vetter, top);
  }
}
