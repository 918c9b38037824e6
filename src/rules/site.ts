import { NEARBY_LIMITS } from "../analysis/budget.js";
import { type Destinations, destinationsOf } from "../analysis/forward-search.js";
import type { Frame } from "../analysis/frames.js";
import { platformMethodOf } from "../analysis/library-calls.js";
import type { Origin } from "../analysis/origins.js";
import { ValueFlow } from "../analysis/value-flow.js";
import type { Evaluator } from "../analysis/values/evaluator.js";
import { scalarsOf, type Value } from "../analysis/values/value.js";
import type { Body, Call, Instruction, Operand } from "../ir/instructions.js";
import { erasure } from "../platform/java-type.js";

/** What a rule may know of the project around the code. */
export interface ProjectFacts {
  platform(): "jdk" | "android";
  /** Whether any code installs a security provider, or imports a well-known one. */
  bringsProvider(): boolean;
  /** Whether the code of the file being checked holds this identifier. */
  fileMentions(name: string): boolean;
}

export type Known<Exact> = Value & { readonly exact: Exact };

/** A body in one context, and the questions that a rule can ask about it. */
export class Site {
  constructor(
    readonly evaluator: Evaluator,
    readonly frame: Frame,
    readonly project: ProjectFacts,
  ) {}

  get flow(): ValueFlow {
    return this.evaluator.flow;
  }

  get body(): Body {
    return this.frame.body;
  }

  isLive(instruction: Instruction): boolean {
    return this.flow.isLive?.(instruction, this.frame) ?? true;
  }

  /** Another call, as seen from this site's search. */
  callAt({ at, frame }: { readonly at: Instruction; readonly frame: Frame }): CallSite | undefined {
    return at.op === "call" ? new CallSite(this.evaluator, frame, this.project, at) : undefined;
  }
}

export class CallSite extends Site {
  constructor(
    evaluator: Evaluator,
    frame: Frame,
    project: ProjectFacts,
    readonly call: Call,
  ) {
    super(evaluator, frame, project);
  }

  /** The class that declares the method, if it is the platform's. */
  get owner(): string {
    return platformMethodOf(this.call)?.owner.name ?? "";
  }

  /** As in `javax.crypto.Cipher.init`. */
  get qualifiedName(): string {
    return `${this.owner}.${this.call.name}`;
  }

  /** Whether it is one of these platform calls. */
  is(...names: readonly string[]): boolean {
    return names.includes(this.qualifiedName);
  }

  /** The index of the first parameter of this erased type, or -1. */
  parameterOf(type: string): number {
    return this.call.method?.parameters.findIndex((parameter) => erasure(parameter.type) === type) ?? -1;
  }

  /** What the argument may hold. It is empty if the call has no such argument. */
  values(index: number): Value[] {
    const operand = this.call.arguments[index];
    return operand ? scalarsOf(this.evaluator.valuesOf(operand, this.call, this.frame)) : [];
  }

  strings(index: number): Known<string>[] {
    return this.values(index).filter((value): value is Known<string> => typeof value.exact === "string");
  }

  numbers(index: number): Known<number>[] {
    return this.values(index).filter((value): value is Known<number> => typeof value.exact === "number");
  }

  originsOf(operand: Operand | undefined): Origin[] {
    return operand ? this.flow.originsOf(operand, this.call, this.frame) : [];
  }

  /** Whether a class of this name, or in this package, makes the receiver, whatever type it is declared with. */
  receiverComesFrom(prefix: string): boolean {
    return this.originsOf(this.call.receiver).some(
      (origin) => origin.kind === "call" && origin.method.owner.name.startsWith(prefix),
    );
  }

  /** Where the call's result, or another operand, goes nearby. */
  destinations(extent: "same" | "derived", start: Operand | undefined = this.call.target): Destinations {
    return start
      ? destinationsOf(new ValueFlow(this.flow.index, NEARBY_LIMITS), start, this.frame, extent)
      : { uses: [], escapes: false };
  }

  /** The calls that the result is handed to, or that are made on it. */
  laterCalls(): CallSite[] {
    return this.destinations("same").uses.flatMap((use) => this.callAt(use) ?? []);
  }

  /** The nearest calls in the history of the object whose names begin so, and whether every way back leads to one. */
  earlierCalls(
    name: string,
    object: Operand | undefined = this.call.receiver,
  ): { readonly calls: CallSite[]; readonly isAlways: boolean } {
    const calls: CallSite[] = [];
    const pending: CallSite[] = [this];
    let isAlways = true;
    for (const site of pending) {
      for (const origin of site.originsOf(site === this ? object : site.call.receiver)) {
        const earlier = origin.kind === "call" ? this.callAt(origin) : undefined;
        const isNull = origin.kind === "constant";
        if (earlier?.call.name.startsWith(name)) calls.push(earlier);
        else if (!earlier?.call.receiver) isAlways &&= isNull;
        else if (!pending.some(({ call, frame }) => call === earlier.call && frame === earlier.frame))
          pending.push(earlier);
      }
    }
    return { calls, isAlways: isAlways && calls.length > 0 && !this.flow.budget.wasReached };
  }
}
