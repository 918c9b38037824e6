import { rankedOrder } from "../models/order.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import { CONSTRUCTOR, type MethodDeclaration } from "../platform/declarations.js";
import { signatureOf } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import { type FilledCall, Filler, type Scorer } from "./arguments/fill.js";
import { Surroundings } from "./arguments/surroundings.js";
import type { Suggestion } from "./results.js";
import { contextOf, type Situation } from "./situation.js";
import type { Vetter } from "./vetting.js";
import { type Code, className, hasPlaceholder, insertionOf, java } from "./writing/code.js";
import { suffixFor } from "./writing/fit-result.js";
import { labelOf, nameOf, shortType } from "./writing/labels.js";
import { reasonForArguments, reasonForCall } from "./writing/reasons.js";

/** Below this, a value in scope is more likely wrong than worth writing. */
export const LEAST_ARGUMENT_PROBABILITY = 0.08;
/** What an overload keeps of its probability, within its name, when it cannot be filled in. */
const PLACEHOLDER_WEIGHT = 0.3;
/** A Java server beside us offers `close` and `toString` anyway, so they have to be that much likelier to lead. */
const INHERITED_WEIGHT = 0.25;
/** Filling in and vetting a call costs a few milliseconds, so after the first it has to be this likely to be listed. */
const LEAST_PROBABILITY = { withArguments: 0.04, without: 0.005 };

const COUNTERPARTS = new Map([
  ["sign", "verify"],
  ["verify", "sign"],
]);

interface Ranked {
  readonly method: MethodDeclaration;
  readonly probability: number;
}

/** The likeliest methods or constructors, each with its arguments, and none that adds a warning. */
export function suggestCalls(situation: Situation, score: Scorer, vetter: Vetter, top: number): Suggestion[] {
  const { cursor, use } = situation;
  const filler = new Filler(
    new Surroundings(situation, cursor.kind === "member" ? cursor.hole.receiver : use.consumer?.receiver),
    score,
    LEAST_ARGUMENT_PROBABILITY,
  );
  const inBuffer = (call: Code): Code => (cursor.kind === "constructor" ? java`new ${call}` : call);
  const suffixOf = (method: MethodDeclaration): Code =>
    cursor.kind === "member" && cursor.state !== "masked" ? suffixFor(situation, method) : [];
  const write = ({ method }: Ranked): FilledCall | undefined => {
    if (cursor.state !== "masked") return vetter.secureCall(filler, method, inBuffer, suffixOf(method));
    const code = method.name === CONSTRUCTOR ? className(method.owner.name) : [method.name];
    return vetter.warningsFor(inBuffer(code)).length === 0 ? { code, leaves: [], probability: 1, used: [] } : undefined;
  };

  const written: (Ranked & { call: FilledCall })[] = [];
  const weightOf = ({ call, probability }: (typeof written)[number]): number =>
    probability * (hasPlaceholder(call.code) ? PLACEHOLDER_WEIGHT : 1);
  const names = rankedByName(situation, score);
  for (let overloads = names.shift(); overloads; overloads = names.shift()) {
    const group: typeof written = [];
    for (const ranked of overloads) {
      const count = written.length + group.length;
      const mayLead = group.every((other) => ranked.probability > weightOf(other));
      const least = LEAST_PROBABILITY[ranked.method.parameters.length > 0 ? "withArguments" : "without"];
      const isWanted = count === 0 || (count < top && ranked.probability >= least && !vetter.hasDoneEnough);
      const call = isWanted || (written.length === 0 && mayLead) ? write(ranked) : undefined;
      if (call) group.push({ ...ranked, call });
    }
    written.push(...group.sort((first, second) => weightOf(second) - weightOf(first)));
    if (written.length >= top) break;
    if (written.length === 0) promoteCounterpart(names, overloads);
  }

  const reason = reasonForCall(situation);
  return written.slice(0, top).map(({ method, probability, call }) => ({
    kind: cursor.kind === "constructor" ? "constructor" : "method",
    name: nameOf(method),
    label: labelOf(method),
    signature: signatureOf(method),
    returns: method.name === CONSTRUCTOR ? nameOf(method) : shortType(method.returns),
    isDeprecated: method.isDeprecated ?? false,
    probability,
    reason: `${reason} ${reasonForArguments(call.leaves)}`.trim(),
    ...insertionOf([...call.code, ...suffixOf(method)], cursor),
  }));
}

/** A model that expects the wrong one of a pair still says that the operation ends here, so the other takes its place. */
function promoteCounterpart(names: Ranked[][], refused: readonly Ranked[]): void {
  const counterpart = COUNTERPARTS.get(refused[0]?.method.name ?? "");
  const index = names.findIndex(([first]) => first?.method.name === counterpart);
  const [overloads] = index < 0 ? [] : names.splice(index, 1);
  if (!overloads) return;
  const massOf = (group: readonly Ranked[]): number => group.reduce((sum, { probability }) => sum + probability, 0);
  const scale = 1 + massOf(refused) / (massOf(overloads) || 1);
  names.unshift(overloads.map(({ method, probability }) => ({ method, probability: probability * scale })));
}

/** The methods that match what has been typed, with the overloads of each name together. */
function rankedByName(situation: Situation, score: Scorer): Ranked[][] {
  const context = contextOf(situation);
  const probabilities = score(context).map((probability, index) =>
    isCryptoClass(situation.methods[index]?.owner.name ?? "") ? probability : probability * INHERITED_WEIGHT,
  );
  const prefix = situation.cursor.prefix.toLowerCase();
  const matching = rankedOrder(context.candidates, probabilities).flatMap((index) => {
    const method = situation.methods[index];
    return method && nameOf(method).toLowerCase().startsWith(prefix)
      ? [{ method, weight: probabilities[index] ?? 0 }]
      : [];
  });
  const total = matching.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const groups = new Map<string, Ranked[]>();
  for (const { method, weight } of matching)
    memoized(groups, nameOf(method), () => []).push({ method, probability: weight / total });
  return [...groups.values()];
}
