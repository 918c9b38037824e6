import type { Body, Instruction } from "../ir/instructions.js";
import { stored } from "../platform/memoize.js";
import type { Budget } from "./budget.js";

/** How a slice came to a body from the one that it started in. */
export type Reach = "start" | "callee" | "caller" | "field";

/** A body in one calling context. */
export interface Frame {
  readonly body: Body;
  readonly reach: Reach;
  readonly depth: number;
  /** The call or closure through which the body was entered, and so the only way back out of it. */
  readonly entered: { readonly frame: Frame; readonly at: Instruction } | undefined;
}

/** Hands out one frame for each context, and none past the depth limit, the budget or a recursive call. */
export class Frames {
  readonly #inner = new Map<Frame, Map<Instruction, readonly Frame[]>>();
  readonly #outer = { caller: new Map<Body, Frame>(), field: new Map<Body, Frame>() };

  constructor(private readonly budget: Budget) {}

  start(body: Body): Frame {
    return { body, reach: "start", depth: 0, entered: undefined };
  }

  inward(frame: Frame, at: Instruction, body: Body): Frame | undefined {
    const byCall = this.#inner.get(frame) ?? stored(this.#inner, frame, new Map());
    const known = byCall.get(at) ?? [];
    for (const inner of known) if (inner.body === body) return inner;
    let active: Frame | undefined = frame;
    while (active && active.body !== body) active = active.entered?.frame;
    const reach = frame.reach === "field" ? "field" : "callee";
    const inner = active ? undefined : this.#create(frame, body, reach, { frame, at });
    if (inner) byCall.set(at, [...known, inner]);
    return inner;
  }

  /** A body whose own callers are unknown: a caller, the code around a lambda, or a field's writer. */
  outward(frame: Frame, body: Body, reach: "caller" | "field"): Frame | undefined {
    const shared = frame.reach === "field" ? "field" : reach;
    const found = this.#outer[shared].get(body) ?? this.#create(frame, body, shared, undefined);
    if (found) this.#outer[shared].set(body, found);
    return found;
  }

  #create(from: Frame, body: Body, reach: Reach, entered: Frame["entered"]): Frame | undefined {
    const isAllowed = this.budget.allows(from.depth < this.budget.limits.depth) && this.budget.spend("frames");
    return isAllowed ? { body, reach, depth: from.depth + 1, entered } : undefined;
  }
}
