import type { Frontier } from "../../../ir/builder.js";
import { indexAt } from "../flow/blocks.js";
import type { MethodFlow } from "../flow/method-flow.js";

interface Arrival {
  /** The index of the step that it comes from. */
  readonly from: number;
  readonly frontier: Frontier;
}

/**
 * The ways into a block, in the order in which source lists them, since a search that runs out of budget keeps the
 * first. There the end of an `else` comes before the end of its `then`, and `break` and `continue` come after both.
 */
export class Arrivals {
  readonly #early: Arrival[] = [];
  readonly #thenEnds: Arrival[] = [];
  readonly #jumps: Arrival[] = [];
  readonly #unmatched: Arrival[] = [];

  constructor(private readonly flow: MethodFlow) {}

  add(from: number, frontier: Frontier): void {
    const { steps, blocks } = this.flow;
    const arrival = { from, frontier };
    const isGoto = steps[from]?.op === "goto" && !blocks.byStep[from + 1]?.catches;
    if (isGoto && this.#isStatement(from)) {
      this.#jumps.push(arrival);
      return;
    }
    this.#early.push(arrival);
    const start = isGoto ? this.#thenStartBefore(from + 1) : undefined;
    if (start === undefined) return;
    const take = (arrivals: Arrival[]): Arrival[] =>
      arrivals.splice(arrivals.findLastIndex((other) => other.from < start) + 1);
    const since = [...take(this.#early), ...take(this.#thenEnds).reverse()].flatMap((other) => other.frontier);
    this.flow.effort.spend(since.length);
    this.#thenEnds.push({ from: start, frontier: since });
  }

  /** From a switch, when no case matches. */
  addUnmatched(from: number, frontier: Frontier): void {
    this.#unmatched.push({ from, frontier });
  }

  get frontier(): Frontier {
    const all = this.#early.concat(this.#thenEnds.toReversed(), this.#jumps, this.#unmatched);
    return all.length === 1 ? (all[0] as Arrival).frontier : all.flatMap(({ frontier }) => frontier);
  }

  /** A jump that the source spells has a line of its own. So has the closing brace that ends a variable's scope. */
  #isStatement(index: number): boolean {
    const { steps, code, effort } = this.flow;
    const offset = steps[index]?.offset ?? 0;
    if (code.lines[indexAt(code.lines, offset)]?.offset !== offset) return false;
    effort.spend(code.locals.length);
    return !code.locals.some(({ end }) => end === offset);
  }

  /** If an `else` starts at this index, the index after the last test of its `if`. */
  #thenStartBefore(index: number): number | undefined {
    const { steps, blocks } = this.flow;
    const ends = blocks.byStep[index]?.predecessors.map(({ block }) => block.end) ?? [];
    return ends.filter((end) => end < index && steps[end - 1]?.op === "if").sort((first, second) => second - first)[0];
  }
}
