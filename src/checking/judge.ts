import { CHECK_LIMITS, NEARBY_LIMITS } from "../analysis/budget.js";
import type { CallSite as Caller } from "../analysis/call-graph.js";
import type { Frame, Frames } from "../analysis/frames.js";
import { ValueFlow } from "../analysis/value-flow.js";
import { Evaluator } from "../analysis/values/evaluator.js";
import { Liveness } from "../analysis/values/liveness.js";
import type { PropertyLookup } from "../analysis/values/value.js";
import type { CodeIndex } from "../ir/code-index.js";
import type { Body, Call } from "../ir/instructions.js";
import type { Level } from "../rules/levels.js";
import type { Rule, Verdict } from "../rules/rule.js";
import { CallSite, type ProjectFacts, Site } from "../rules/site.js";
import { rulesForBody, rulesForCall } from "./triggers.js";

export type Ruling = Verdict & { readonly rule: Rule; readonly level: Level };

export interface Judgement {
  readonly rulings: readonly Ruling[];
  /** False if a budget cut a search short. */
  readonly isWhole: boolean;
}

/** A helper with more callers than this is judged on all their arguments together. */
const MAX_CALLERS = 12;
/** How the platform calls a trust manager or a verifier: with arguments that no caller in the program stands for. */
const CALL_FROM_OUTSIDE: Call = {
  op: "call",
  name: "",
  method: undefined,
  receiver: undefined,
  arguments: [],
  isVirtual: false,
  index: -1,
  position: 0,
  predecessors: [],
};

/** Runs the rules on one call, or on one body as a whole. The rules of a call share one search and its budget. */
export class Judge {
  /** What all its searches have spent. */
  work = 0;
  readonly #liveness: Liveness;

  constructor(
    private readonly index: CodeIndex,
    private readonly properties: PropertyLookup,
    private readonly project: ProjectFacts,
  ) {
    this.#liveness = new Liveness(index);
  }

  judge(body: Body, call: Call | undefined): Judgement {
    const rules = call ? rulesForCall(call) : rulesForBody(body);
    if (rules.length === 0) return { rulings: [], isWhole: true };
    // Ruling out dead code costs more than all the rest, and can only clear a call, so it waits for a suspicion.
    const first = call && this.#run(rules, body, call);
    if (first && first.rulings.length === 0) return first;
    const { rulings, isWhole } = this.#run(rules, body, call, this.#liveness.isLive);
    return { rulings: call ? this.#upheldByOneCaller(rulings, body, call) : rulings, isWhole };
  }

  /** The rules that warn of the call, and perhaps a few more: to be quick, it does not ask whether the code can run. */
  suspicionsOf(body: Body, call: Call): Rule[] {
    const rules = rulesForCall(call);
    const rulings = rules.length > 0 ? this.#run(rules, body, call).rulings : [];
    return [...new Set(rulings.filter(({ level }) => level !== "note").map(({ rule }) => rule))];
  }

  /** A search mixes the arguments of all callers, so that one's `AES` meets another's `/ECB/OAEPPadding`. */
  #upheldByOneCaller(rulings: readonly Ruling[], body: Body, call: Call): readonly Ruling[] {
    const { method } = body;
    const isPassedIn = ({ trail = [] }: Ruling): boolean =>
      trail.some((step) => "at" in step && step.at.op === "call" && step.at.method === method);
    const doubted = method ? rulings.filter(isPassedIn) : [];
    if (!method || doubted.length === 0) return rulings;
    const { calls, budget } = new ValueFlow(this.index, CHECK_LIMITS);
    const callers = calls.callersOf(method, "program");
    if (callers.length < 2 || callers.length > MAX_CALLERS || budget.wasReached) return rulings;

    const rules = [...new Set(doubted.map(({ rule }) => rule))];
    const judgements = callers.map((caller) => this.#run(rules, body, call, this.#liveness.isLive, caller));
    const isUpheld = ({ rule }: Ruling): boolean =>
      judgements.some((one) => !one.isWhole || one.rulings.some((ruling) => ruling.rule === rule));
    return rulings.filter((ruling) => !doubted.includes(ruling) || isUpheld(ruling));
  }

  #run(
    rules: readonly Rule[],
    body: Body,
    call: Call | undefined,
    isLive?: Liveness["isLive"],
    caller: Caller | undefined = call ? undefined : { body, call: CALL_FROM_OUTSIDE },
  ): Judgement {
    const staysNearby = rules.every((rule) => rule.staysNearby);
    const flow = new ValueFlow(this.index, staysNearby ? NEARBY_LIMITS : CHECK_LIMITS, isLive);
    const parts = [new Evaluator(flow, this.properties), frameOf(body, caller, flow.frames), this.project] as const;
    const site = call ? new CallSite(...parts, call) : new Site(...parts);
    const rulings = (call && !site.isLive(call) ? [] : rules).flatMap((rule) => {
      const verdicts = site instanceof CallSite ? rule.checkCall?.(site) : rule.checkBody?.(site);
      return (verdicts ?? []).map((verdict) => ({ ...verdict, rule, level: verdict.level ?? rule.level }));
    });
    this.work += flow.budget.work;
    return { rulings, isWhole: staysNearby || !flow.budget.wasReached };
  }
}

function frameOf(body: Body, caller: Caller | undefined, frames: Frames): Frame {
  return { ...frames.start(body), entered: caller && { frame: frames.start(caller.body), at: caller.call } };
}
