import type { Engine } from "../../completion/engine.js";
import { unreadable } from "../../node/check-plan.js";
import { isAnalysed, readText } from "../../node/source-files.js";
import { UserError } from "../../platform/errors.js";
import { type Listing, list } from "./listing.js";
import { isUnchanged, stampOf } from "./stamps.js";

const NOTHING: Listing = { files: [], ignored: [], problems: [], isCurrent: () => true };

interface Held {
  readonly text: string;
  /** Absent if the text must be read again. */
  readonly stamp?: string | undefined;
}

/**
 * Keeps an engine's files the same as those on disk. It looks at each on every call, since the news from a watcher
 * could come after an agent's question about its own edit.
 */
export class Mirror {
  readonly #held = new Map<string, Held>();
  #listing: Listing | undefined;

  /** Without a root it holds only what it is given. */
  constructor(
    readonly engine: Engine,
    private readonly root?: string,
  ) {}

  textOf(path: string): string {
    return this.#held.get(path)?.text ?? "";
  }

  /** Forgets all that was only given, and all that has gone. */
  refresh(): Listing {
    if (!this.#listing?.isCurrent()) this.#listing = this.root === undefined ? NOTHING : list(this.root, this.root);
    const listing = this.readAll(this.#listing);
    const present = new Set(listing.files);
    for (const path of this.#held.keys()) {
      if (present.has(path)) continue;
      this.#held.delete(path);
      this.engine.removeFile(path);
    }
    return listing;
  }

  /** The files that cannot be read move to the problems. */
  readAll(listing: Listing): Listing {
    const problems = [...listing.problems];
    const files = listing.files.filter((path) => {
      try {
        if (isAnalysed(path)) this.read(path);
        return true;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        problems.push(unreadable(path, error));
        return false;
      }
    });
    return { ...listing, files, problems };
  }

  read(path: string): void {
    if (isUnchanged(path, this.#held.get(path)?.stamp)) return;
    // Taken first, so that a change during the reading shows at the next call.
    const stamp = stampOf(path);
    this.set(path, readText(path), stamp);
  }

  /** Without a stamp, the text lasts until the next refresh. */
  set(path: string, text: string, stamp?: string): void {
    if (this.#held.get(path)?.text !== text) this.engine.setFile(path, text);
    this.#held.set(path, { text, stamp });
  }
}
