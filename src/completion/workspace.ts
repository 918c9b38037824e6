import { isOnCryptoClass } from "../analysis/library-calls.js";
import { checkFile } from "../checking/check-file.js";
import { Judge } from "../checking/judge.js";
import { importsAndroid, projectFactsOf } from "../checking/project-facts.js";
import { PropertiesFiles } from "../checking/properties.js";
import type { CheckOptions, FileReport } from "../checking/report.js";
import { JavaSources } from "../frontends/java/java-sources.js";
import { JavaParser } from "../frontends/java/parser.js";
import type { Reread, SourceFile } from "../frontends/java/source-file.js";
import type { Body, Call } from "../ir/instructions.js";
import { withNested } from "../ir/nesting.js";
import type { AssetLoader } from "../platform/assets.js";
import { CONSTRUCTOR, type MethodDeclaration } from "../platform/declarations.js";
import { UserError } from "../platform/errors.js";
import { Platform } from "../platform/platform.js";
import type { Target } from "../platform/target.js";
import { TypeSystem } from "../platform/type-system.js";
import type { Rule } from "../rules/rule.js";
import { findCursor } from "./cursor.js";
import { MAX_FILE_CHARACTERS } from "./limits.js";
import { type Situation, situationAt } from "./situation.js";
import { BUILD_FILE } from "./support-files.js";
import { BuildFiles } from "./targets.js";

/** So that a check ends even while a workspace is being indexed. */
const MAX_CHECK_RESTARTS = 3;

/** What every workspace can share. */
export interface Toolkit {
  readonly types: TypeSystem;
  readonly parser: JavaParser;
}

export async function createToolkit(loadAsset: AssetLoader): Promise<Toolkit> {
  return { types: new TypeSystem(new Platform(loadAsset)), parser: await JavaParser.create(loadAsset) };
}

/** A finished call on a crypto class, or of its constructor. */
export interface CryptoCall {
  readonly call: Call;
  readonly body: Body;
  readonly method: MethodDeclaration;
  /** Where the method's name, or `new`, starts. */
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

export interface PlaceOptions {
  /** Text that stands in for the file's. */
  readonly buffer?: string;
  readonly target?: Partial<Target> | undefined;
  /** One whose analysis is taken over if only the name at the cursor differs. No other file may have changed since. */
  readonly earlier?: Situation | undefined;
}

/** A set of Java files, and what can be said about a place in them without a model. */
export class Workspace {
  readonly sources: JavaSources;
  readonly #properties = new PropertiesFiles();
  readonly #buildFiles = new BuildFiles();
  readonly #failedPlaces = new Map<string, unknown>();
  #edits = 0;

  constructor(readonly toolkit: Toolkit) {
    this.sources = new JavaSources(toolkit.types, toolkit.parser);
  }

  /** The methods that could not be lowered and the places that could not be analysed, each with its error. */
  get skipped(): ReadonlyMap<string, unknown> {
    return new Map([...this.sources.skipped, ...this.#failedPlaces]);
  }

  setFile(path: string, text: string, reread?: Reread): void {
    if (text.length > MAX_FILE_CHARACTERS) {
      throw new UserError(`${path} is too large (${text.length} characters, and the limit is ${MAX_FILE_CHARACTERS})`);
    }
    this.#edits++;
    if (path.endsWith(".properties")) this.#properties.set(path, text);
    else if (BUILD_FILE.test(path)) this.#buildFiles.set(path, text);
    else this.sources.setFile(path, text, reread);
  }

  removeFile(path: string): void {
    this.#edits++;
    this.#properties.delete(path);
    this.#buildFiles.delete(path);
    this.sources.removeFile(path);
  }

  /** The misuse in one file. Other work may run wherever it yields, but not an edit of that file. */
  check(path: string, options: CheckOptions = {}): Generator<void, FileReport> {
    return this.#check(this.fileAt(path), options);
  }

  /** It starts again after a change, since no search finds the callers of a method that has been declared anew. */
  *#check(file: SourceFile, options: CheckOptions, restarts = 0): Generator<void, FileReport> {
    const changes = (): number => this.#edits + this.sources.generation;
    const steps = checkFile(this.sources, this.#properties, file, this.judgeOf(file, options), options);
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      const before = changes();
      yield;
      if (changes() !== before && restarts < MAX_CHECK_RESTARTS) return yield* this.#check(file, options, restarts + 1);
    }
  }

  judgeOf(file: SourceFile, { platform }: CheckOptions): Judge {
    const facts = projectFactsOf(this.sources, file, () => platform ?? this.targetOf(file).platform);
    return new Judge(this.sources, this.#properties.lookUp, facts);
  }

  /** The rules that warn of each of the calls that `cryptoCallsIn` has just found. */
  warningsOn(path: string, calls: readonly CryptoCall[]): Map<CryptoCall, Rule[]> {
    const judge = this.judgeOf(this.fileAt(path), {});
    return new Map(
      calls.map((found) => [
        found,
        this.orSkip(`${path}@${found.offset}`, () => judge.suspicionsOf(found.body, found.call)) ?? [],
      ]),
    );
  }

  /** What the build files say, or without any, Android if the workspace imports its classes. */
  targetOf(file: SourceFile, override: Partial<Target> = {}): Target {
    const built = this.#buildFiles.targetOf(file.path);
    // A plain Java module of an Android project runs on Android too.
    const platform =
      override.platform ?? (built?.platform === "android" || importsAndroid(this.sources) ? "android" : "jdk");
    return { platform, version: override.version ?? (built?.platform === platform ? built.version : undefined) };
  }

  /** Lowers the file's members one at a time, so that later questions find them ready. */
  *lowerAhead(file: SourceFile): Generator<void> {
    const { revision } = this.sources;
    for (const member of this.orSkip(file.path, () => this.sources.focusOn(file)) ?? []) {
      yield;
      if (this.sources.revision !== revision) return;
      this.sources.lower(member);
    }
  }

  fileAt(path: string): SourceFile {
    const file = this.sources.file(path);
    if (!file) throw new UserError(`${path} is not in the workspace`);
    return file;
  }

  /** Absent outside crypto code. */
  situationAt(path: string, offset: number, { buffer, target, earlier }: PlaceOptions = {}): Situation | undefined {
    const file = this.fileAt(path);
    const text = buffer ?? file.text;
    if (!Number.isInteger(offset) || offset < 0 || offset > text.length) {
      throw new UserError(`offset ${offset} is outside ${path}, which has ${text.length} characters`);
    }
    return this.orSkip(`${path}@${offset}`, () => {
      const cursor = findCursor(this.sources, this.toolkit.parser, file, text, offset);
      if (!cursor) return undefined;
      const built = this.targetOf(file, target);
      const isSame =
        earlier?.cursor.hole === cursor.hole &&
        earlier.cursor.kind === cursor.kind &&
        earlier.cursor.state === cursor.state &&
        earlier.target.platform === built.platform &&
        earlier.target.version === built.version &&
        earlier.cursor.repair.view.base === cursor.repair.view.base;
      return isSame ? { ...earlier, cursor } : situationAt(this.sources, cursor, built);
    });
  }

  /** The file's calls on crypto classes and of their constructors, in order. It lowers the whole file. */
  cryptoCallsIn(path: string): CryptoCall[] {
    const file = this.fileAt(path);
    const members = this.orSkip(path, () => this.sources.focusOn(file)) ?? [];
    const byOffset = new Map<number, CryptoCall>();
    for (const body of members.flatMap((member) => this.sources.lower(member) ?? []).flatMap(withNested)) {
      for (const call of body.instructions) {
        if (call.op !== "call" || !call.method || !isOnCryptoClass(this.toolkit.types, call, call.method)) continue;
        const { offset, line } = body.locate(call.position);
        const column = offset - (file.view.lineStarts[line - 1] ?? 0) + 1;
        const isWritten = file.text.startsWith(call.name === CONSTRUCTOR ? "new" : call.name, offset);
        if (isWritten) byOffset.set(offset, { call, body, method: call.method, offset, line, column });
      }
    }
    return [...byOffset.values()].sort((first, second) => first.offset - second.offset);
  }

  /** An error in the analysis is counted, and gives no result. */
  orSkip<Result>(place: string, analyse: () => Result): Result | undefined {
    try {
      return analyse();
    } catch (cause) {
      this.#failedPlaces.set(place, cause);
      return undefined;
    }
  }
}
