import { compareText } from "../platform/text-order.js";
import type { Candidate } from "./context.js";
import { groupOf } from "./signature.js";

/**
 * The candidates' indices, best first. A person picks a name before an overload, so names are ranked by the summed
 * probability of their overloads, and overloads within each name. Ties fall to the alphabet.
 */
export function rankedOrder(candidates: readonly Candidate[], probabilities: readonly number[]): number[] {
  const entries = candidates.map(({ token }, index) => ({
    index,
    token,
    name: groupOf(token, index),
    probability: probabilities[index] ?? 0,
  }));
  const totals = new Map<string, number>();
  const totalOf = (name: string): number => totals.get(name) ?? 0;
  for (const { name, probability } of entries) totals.set(name, totalOf(name) + probability);
  return entries
    .sort(
      (a, b) =>
        totalOf(b.name) - totalOf(a.name) ||
        compareText(a.name, b.name) ||
        b.probability - a.probability ||
        compareText(a.token, b.token),
    )
    .map(({ index }) => index);
}

/** Unlike `localeCompare`, the same on every machine. */

/** The first index of the highest score. */
export const argmax = (scores: Float32Array): number =>
  scores.reduce((best, score, index) => (score > (scores[best] as number) ? index : best), 0);
