import type { Judge, Ruling } from "../checking/judge.js";
import { rulesForCall } from "../checking/triggers.js";
import type { Fragment } from "../frontends/java/outline.js";
import { MARKER } from "../frontends/java/places.js";
import { HOLE_NAME } from "../frontends/java/syntax.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call } from "../ir/instructions.js";
import { withNested } from "../ir/nesting.js";
import type { MethodDeclaration } from "../platform/declarations.js";
import { memoized } from "../platform/memoize.js";
import type { Rule } from "../rules/rule.js";
import type { FilledCall, Filler } from "./arguments/fill.js";
import type { Situation } from "./situation.js";
import { type Code, qualifiedText } from "./writing/code.js";

/** How many other arguments are tried for a call that the rules warn of. */
const MAX_RETRIES = 6;
/** The work, in steps of a search, after which a list gets no more entries. Only a very long method comes near it. */
const ENOUGH_WORK = 24_000;
const STEPS_PER_LOWERED_INSTRUCTION = 16;

interface Vetted {
  readonly rules: Rule[];
  readonly work: number;
}

/** By the inserted code. While a name is typed the repaired buffer stays the same, and so do these. */
export type Verdicts = Map<string, Vetted>;

/** Puts each suggestion into the buffer, and asks the misuse rules what they make of it. */
export class Vetter {
  #baseline: readonly Rule[] | undefined;
  #work = 0;

  constructor(
    private readonly situation: Situation,
    private readonly judge: Judge,
    private readonly verdicts: Verdicts = new Map(),
  ) {}

  get work(): number {
    return this.#work;
  }

  /** Whether one more suggestion would cost more time than it is worth. Nothing is ever listed unvetted. */
  get hasDoneEnough(): boolean {
    return this.#work > ENOUGH_WORK;
  }

  /** The rules that warn of the code in the place of the hole, or newly of the call that takes it. */
  warningsFor(code: Code): Rule[] {
    const { cursor, use } = this.situation;
    const text = qualifiedText(code);
    // A bare value is judged only by the rules of the call that takes it.
    const isBare = cursor.state !== "masked" && !text.includes("(") && use.role === "argument";
    if (isBare && use.overloads?.length && !use.overloads.some(hasRules)) return [];
    const warnings = this.#warningsWith(text);

    if (warnings.length === 0 || (!use.consumer && cursor.state !== "masked")) return warnings;
    // What the person's own arguments bring about is the checker's to report.
    if (cursor.state === "masked") return warnings.filter(({ blamesMethod }) => blamesMethod);
    this.#baseline ??= this.#warningsWith(cursor.kind === "member" ? `${HOLE_NAME}()` : MARKER.slice(0, -1));
    // A call that may still get more arguments is not yet the wrong overload.
    const mayGrow = use.overloads?.some(({ parameters }) => parameters.length > (use.consumer?.arguments.length ?? 0));
    return warnings.filter((rule) => !this.#baseline?.includes(rule) && !(mayGrow && rule.id === "missing-iv"));
  }

  /** The call with the best arguments that add no warning. Absent if there are none, not even placeholders. */
  secureCall(
    filler: Filler,
    method: MethodDeclaration,
    place: (call: Code) => Code,
    suffix: Code = [],
  ): FilledCall | undefined {
    const write = (call: Code): Code => place([...call, ...suffix]);
    let call = filler.call(method);
    for (let retries = 0; call; retries++) {
      const warnings = suffix.length > 0 || this.#matters(method, call) ? this.warningsFor(write(call.code)) : [];
      if (warnings.length === 0) return call;
      const mayMend = retries < MAX_RETRIES && !warnings.some(({ blamesMethod }) => blamesMethod);
      const culprit = mayMend ? this.#culpritOf(call, warnings.length, write) : undefined;
      if (!culprit) return undefined;
      filler.ban(culprit);
      call = filler.call(method);
    }
    return undefined;
  }

  /** Whether any rule could have something to say. Most getters need no second look. */
  #matters(method: MethodDeclaration, { leaves }: FilledCall): boolean {
    const { consumer } = this.situation.use;
    return [method, ...leaves.map(({ slot }) => slot.method), consumer?.method].some(hasRules);
  }

  /** The last argument without which there are fewer warnings. The mode of a cipher is its purpose, and no fault. */
  #culpritOf(
    { code, leaves }: FilledCall,
    warnings: number,
    write: (call: Code) => Code,
  ): FilledCall["leaves"][number] | undefined {
    let end = code.length;
    return leaves.findLast(({ slot, option }) => {
      const pieces = option.code ?? [];
      const start = code.findLastIndex(
        (_, index) => index + pieces.length <= end && pieces.every((piece, at) => piece === code[index + at]),
      );
      end = start;
      const without = code.toSpliced(start, pieces.length, { placeholder: slot.name });
      return slot.key !== "Cipher.init#0 int" && this.warningsFor(write(without)).length < warnings;
    });
  }

  /** A flow has to use the method's parameters. What some caller passes for them is the checker's to report. */
  #rulesAgainst(body: Body, call: Call): Rule[] {
    const rules = this.judge.suspicionsOf(body, call);
    if (rules.length === 0 || this.situation.cursor.kind !== "statement" || !body.method) return rules;
    const isPassedIn = ({ trail = [] }: Ruling): boolean =>
      trail.some((step) => "at" in step && step.at.op === "call" && step.at.method === body.method);
    const own = this.judge.judge(body, call).rulings.filter((ruling) => !isPassedIn(ruling));
    return rules.filter((rule) => own.some((ruling) => ruling.rule === rule));
  }

  #warningsWith(inserted: string): Rule[] {
    const { rules, work } = memoized(this.verdicts, inserted, () => this.#vet(inserted));
    this.#work += work;
    return rules;
  }

  #vet(inserted: string): Vetted {
    const { sources, cursor, use } = this.situation;
    const { view, nameStart, fragmentIndex, hasArguments } = cursor.repair;
    const fragment = view.outline.fragments[fragmentIndex] as Fragment;
    const code = view.codeAt(fragment.skeletonStart);
    const from = nameStart - fragment.start - (cursor.kind === "member" ? 0 : MARKER.length);
    const to = nameStart - fragment.start + HOLE_NAME.length + (hasArguments ? 0 : "()".length);
    const tried = view.withCode(fragmentIndex, code.slice(0, from) + inserted + code.slice(to));
    const member = sources.bodyAround(sources.focusOn(cursor.file, tried), fragment.start + from);
    const isOurs = (position: number): boolean =>
      (position >= from && position < from + inserted.length) ||
      (use.role === "argument" && position === use.consumer?.position);
    try {
      const workBefore = this.judge.work;
      const rules = (member ? withNested(member) : [])
        .flatMap((body) =>
          DefUse.of(body).calls.flatMap((call) => (isOurs(call.position) ? this.#rulesAgainst(body, call) : [])),
        )
        .filter(({ blamesReceiver }) => !blamesReceiver);
      const lowering = (member?.instructions.length ?? 0) * STEPS_PER_LOWERED_INSTRUCTION;
      return { rules, work: lowering + this.judge.work - workBefore };
    } finally {
      sources.focusOn(cursor.file, view);
    }
  }
}

const hasRules = (method: MethodDeclaration | undefined): boolean =>
  method !== undefined && rulesForCall({ method, name: method.name }).some((rule) => !rule.blamesReceiver);
