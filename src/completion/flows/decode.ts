import { isCryptoClass } from "../../platform/crypto-apis.js";
import { erasure } from "../../platform/java-type.js";
import type { Scorer } from "../arguments/fill.js";
import type { Named } from "../scope.js";
import type { Situation } from "../situation.js";
import type { Vetter } from "../vetting.js";
import type { Code } from "../writing/code.js";
import { endedAsItStands } from "./endings.js";
import { preparation } from "./facts.js";
import { extended, type Flow } from "./flow.js";
import { hasFinished, mayComeNext } from "./order.js";
import { stepContext, stepsAt } from "./steps.js";
import { withStep } from "./write-step.js";

/** Each look at a longer flow analyses the buffer again, which takes a few milliseconds. */
const MAX_EXPANSIONS = 24;
/** In steps of a search. Where values come from so far away, a flow would come too late to be of use. */
const MAX_WORK = 150_000;
const MAX_LINES = 14;
const MAX_BRANCHES = 4;

/** Analyses the buffer with these statements written at the cursor. */
export type Lookahead = (
  lines: readonly Code[],
) => { readonly situation: Situation; readonly vetter: Vetter } | undefined;

/**
 * The rest of the method, decoded from the model one call at a time. It goes depth first by probability, and takes
 * the first flow that reaches the method's end with every waiting value used.
 */
export function decodeFlow(start: Situation, lookAhead: Lookahead, score: Scorer): Flow | undefined {
  const looks: NonNullable<ReturnType<Lookahead>>[] = [];
  const workOf = ({ situation, vetter }: (typeof looks)[number]): number =>
    situation.slice.flow.budget.work + vetter.work;
  let expansions = 0;
  const isOverspent = (): boolean => looks.reduce((sum, look) => sum + workOf(look), 0) > MAX_WORK;

  const explore = (flow: Flow): Flow | undefined => {
    if (flow.isFinished) return flow;
    const mayGoOn = expansions++ < MAX_EXPANSIONS && flow.lines.length <= MAX_LINES && !isOverspent();
    const next = mayGoOn ? lookAhead(flow.lines) : undefined;
    if (next) looks.push(next);

    for (const longer of next ? continuations(flow, next.situation, next.vetter, score) : []) {
      const finished = explore(longer);
      if (finished || expansions >= MAX_EXPANSIONS || isOverspent()) return finished;
    }
    return undefined;
  };
  const waiting = start.values.named.filter((value) => isWaiting(start, value)).map(({ name }) => name);
  return explore({ lines: [], probability: 1, reasons: [], waiting, isFinished: false });
}

/** A timer or a buffer among the locals, or an Android `Context`, is not the flow's to use. */
function isWaiting(situation: Situation, value: Named): boolean {
  const { variable, isUnused, type, kind, name } = value;
  const holdsData = type.kind === "array" || /String$|Stream$/.test(erasure(type));
  // The buffer around an array stands for it from then on.
  const isWrapped = situation.calls.before.all.some((call) => call.name === "wrap" && call.arguments[0] === variable);
  const isAside =
    isWrapped ||
    type.kind === "unknown" ||
    (kind === "local" && !holdsData && !isCryptoClass(erasure(type))) ||
    (situation.cursor.body.name === "main" && kind === "parameter") ||
    (type.kind === "class" && name === "context" && type.name.startsWith("android."));
  return variable !== undefined && isUnused && !isAside && !hasFinished(situation, value);
}

function* continuations(flow: Flow, situation: Situation, vetter: Vetter, score: Scorer): Generator<Flow> {
  const prepared = preparation(flow, situation);
  if (prepared) {
    yield extended(flow, prepared);
    return;
  }
  const ending = endedAsItStands(flow, situation);
  if (ending) yield ending;

  const steps = stepsAt(situation);
  const probabilities = score(stepContext(situation, steps));
  const ranked = steps
    .map((step, index) => ({ step, probability: probabilities[index] ?? 0 }))
    .filter(({ step }) => mayComeNext(situation, step))
    .sort((first, second) => second.probability - first.probability);
  let branches = 0;
  for (const { step, probability } of ranked) {
    const longer = withStep({ ...flow, probability: flow.probability * probability }, step, situation, vetter, score);
    if (longer) yield longer;
    if (longer && ++branches === MAX_BRANCHES) break;
  }
}
