import type { Body } from "../ir/instructions.js";

/** Longer chains of fields, such as a linked list's, are summed up by their last field. */
export const MAX_FIELD_PATH = 3;

interface Totals {
  /** Instructions visited. */
  readonly steps: number;
  /** Bodies entered. Each may have to be parsed and lowered first. */
  readonly frames: number;
  /** Searches of the workspace for callers, overriders or a field's users. */
  readonly searches: number;
}

export interface Limits extends Totals {
  /** Once the other bodies that have been read hold this many instructions, no more are. Front ends differ in these. */
  readonly reading?: number;
  /** How many calls deep a search goes, inward and outward together. The papers go to 10. */
  readonly depth: number;
  /** How many other files one search may parse. */
  readonly filesPerSearch: number;
  /** How many callers of one method, overriders of one method, or writers of one field are followed. */
  readonly alternatives: number;
  /** One question stops once it has this many answers, or has asked this many questions of its own. */
  readonly origins: number;
  readonly walks: number;
  /**
   * Whose changes to a field count when no caller tells: other methods', without chaining them in every order;
   * every method's; or nobody's, so that only a final field is known.
   */
  readonly fieldChanges: "direct" | "all" | "none";
}

/** For the slice of a finished call, as the papers take it. */
export const SLICE_LIMITS: Limits = {
  steps: 10_000,
  frames: 60,
  searches: 12,
  depth: 10,
  filesPerSearch: 6,
  alternatives: 8,
  origins: 10,
  walks: 100,
  fieldChanges: "direct",
};

/** A person waits for the slice at a cursor, and the nearest evidence matters most. */
export const CURSOR_LIMITS: Limits = { ...SLICE_LIMITS, reading: 400 };

/** A check of one call should see every way, and says so when it could not. */
export const CHECK_LIMITS: Limits = {
  steps: 50_000,
  frames: 300,
  searches: 80,
  depth: 16,
  filesPerSearch: 40,
  alternatives: 100,
  origins: 300,
  walks: 3000,
  fieldChanges: "all",
};

/** For questions that are about a value's neighbourhood, where the far reaches of a program would only mislead. */
export const NEARBY_LIMITS: Limits = { ...SLICE_LIMITS, searches: 6, depth: 4 };

/** A condition that is constant is so for nearby reasons. */
export const CONDITION_LIMITS: Limits = {
  ...SLICE_LIMITS,
  steps: 2000,
  frames: 12,
  searches: 2,
  walks: 20,
  fieldChanges: "none",
};

/**
 * The work that one slice may still do. It counts work whether or not a cache had the answer, so that a result never
 * depends on what was asked before.
 */
export class Budget {
  /** Whether any limit has cut a search short. */
  wasReached = false;
  readonly #left: Record<keyof Totals, number>;
  readonly #read = new Set<Body>();
  #instructionsRead = 0;

  constructor(readonly limits: Limits) {
    this.#left = { steps: limits.steps, frames: limits.frames, searches: limits.searches };
  }

  /** The bodies, for as long as more may be read. One that is not asked for need never be lowered. */
  *read(bodies: Iterable<Body>): Generator<Body> {
    const { reading } = this.limits;
    if (reading === undefined) return yield* bodies;
    if (!this.allows(this.#instructionsRead < reading)) return;
    for (const body of bodies) {
      if (this.#read.size < this.#read.add(body).size) this.#instructionsRead += body.instructions.length;
      yield body;
      if (!this.allows(this.#instructionsRead < reading)) return;
    }
  }

  spend(resource: keyof Totals, amount = 1): boolean {
    this.#left[resource] -= amount;
    return this.allows(this.#left[resource] >= 0);
  }

  /** The same as spending one of `steps`, for the innermost loop. */
  step(): boolean {
    return this.allows(--this.#left.steps >= 0);
  }

  /** All that has been spent, in steps. A body or a search may have to read files first. */
  get work(): number {
    const spent = (resource: keyof Totals): number => this.limits[resource] - Math.max(0, this.#left[resource]);
    return spent("steps") + 20 * spent("frames") + 100 * spent("searches");
  }

  /** Returns `isWithinLimit`, and remembers if it was not. */
  allows(isWithinLimit: boolean): boolean {
    this.wasReached ||= !isWithinLimit;
    return isWithinLimit;
  }
}
