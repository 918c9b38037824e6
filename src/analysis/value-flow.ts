import type { CodeIndex } from "../ir/code-index.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call, Instruction, Operand } from "../ir/instructions.js";
import { CONSTRUCTOR } from "../platform/declarations.js";
import { stored } from "../platform/memoize.js";
import { Aliases } from "./aliases.js";
import { BackwardSearch } from "./backward-search.js";
import { Budget, type Limits } from "./budget.js";
import { CallGraph, type CallSite } from "./call-graph.js";
import { type Frame, Frames } from "./frames.js";
import type { Origin } from "./origins.js";

/** Answers where values come from. One instance serves one slice, whose questions share a budget and contexts. */
export class ValueFlow {
  readonly budget: Budget;
  readonly frames: Frames;
  readonly calls: CallGraph;
  readonly #targets = new Map<Call, Body[]>();
  readonly #aliases = new Map<Body, Aliases>();

  constructor(
    readonly index: CodeIndex,
    limits: Limits,
    /** Searches pass over the code that this says can never run. */
    readonly isLive?: (instruction: Instruction, frame: Frame) => boolean,
    /** A call that is to be predicted. Like a hole it changes nothing, lest a loop or a field give it away. */
    readonly masked?: Call,
  ) {
    this.budget = new Budget(limits);
    this.frames = new Frames(this.budget);
    this.calls = new CallGraph(index, this.budget);
  }

  /** What made or last changed the operand's value, on any way to `at`. */
  originsOf(operand: Operand, at: Instruction, frame: Frame): Origin[] {
    return new BackwardSearch(this, operand.type).run(operand, at, frame);
  }

  aliasesIn(body: Body): Aliases {
    return this.#aliases.get(body) ?? stored(this.#aliases, body, new Aliases(body, this.index, this.budget));
  }

  /** The program's own code that the call may run, each in its context. */
  calleesOf(call: Call, frame: Frame): (Frame | undefined)[] {
    if (call.method?.owner.origin !== "program" && !call.method?.isAbstract) return [];
    const targets = this.#targets.get(call) ?? stored(this.#targets, call, this.#targetsOf(call, frame.body));
    return targets.map((body) => this.frames.inward(frame, call, body));
  }

  /** The calls of a lambda in the body that creates it. */
  callersOfLambda({ enclosing }: Body, creation: Instruction): CallSite[] {
    const calls = enclosing ? DefUse.of(enclosing).calls.map((call) => ({ body: enclosing, call })) : [];
    return calls.filter(({ body, call }) => call.method?.isAbstract && this.#creationOf(call, body) === creation);
  }

  #targetsOf(call: Call, body: Body): Body[] {
    const creation = this.#creationOf(call, body);
    if (creation?.op === "closure" && call.method?.isAbstract) return [...creation.bodies];
    // An anonymous class is created as its superclass, and then given its members.
    const isExact =
      creation?.op === "call" &&
      creation.name === CONSTRUCTOR &&
      body.instructions[creation.index + 1]?.op !== "closure";
    return this.calls.targetsOf(call, isExact ? creation.method?.owner : undefined);
  }

  /** The one instruction of this body that makes the call's receiver, if there is one. */
  #creationOf(call: Call, body: Body): Instruction | undefined {
    const places = call.receiver && this.aliasesIn(body).placesOf(call.receiver, call);
    const only = places?.length === 1 ? places[0] : undefined;
    const root = only?.fields.length === 0 ? only.root : undefined;
    return root && "op" in root ? root : undefined;
  }
}
