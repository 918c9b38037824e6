import type { CodeIndex, Users } from "../ir/code-index.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call } from "../ir/instructions.js";
import {
  type ClassDeclaration,
  CONSTRUCTOR,
  type FieldDeclaration,
  type MethodDeclaration,
} from "../platform/declarations.js";
import { memoized } from "../platform/memoize.js";
import type { Budget } from "./budget.js";
import { FieldUsers } from "./field-users.js";

export interface CallSite {
  readonly body: Body;
  readonly call: Call;
}

/** Who calls whom and who uses which field, by class hierarchy, found on demand for one slice. */
export class CallGraph {
  readonly #subtypes = new Map<ClassDeclaration, readonly ClassDeclaration[]>();
  readonly #callers = {
    file: new Map<MethodDeclaration, CallSite[]>(),
    program: new Map<MethodDeclaration, CallSite[]>(),
  };
  readonly #fieldUsers = new Map<FieldDeclaration, FieldUsers>();

  constructor(
    private readonly index: CodeIndex,
    private readonly budget: Budget,
  ) {}

  /** The bodies that a call may run. `exactClass` is the receiver's class, where its creation is in sight. */
  targetsOf(call: Call, exactClass?: ClassDeclaration): Body[] {
    const { method, receiver } = call;
    if (method?.owner.origin !== "program") return [];
    const { types } = this.index;
    const dispatches = call.isVirtual && receiver && method.access !== "private";
    if (!dispatches) return this.#bodiesOf([method]);
    const declared = types.declarationOf(receiver.type) ?? method.owner;
    const classes = exactClass ? [exactClass] : this.#withSubtypes(declared);
    const takesOver = (other: MethodDeclaration): boolean => other === method || types.overrides(other, method);
    const chosen: MethodDeclaration[] = [];
    for (const declaration of classes) {
      const other = types.methodsNamed(declaration, method.name).find(takesOver);
      if (other && !other.isAbstract && !chosen.includes(other)) chosen.push(other);
    }
    return this.#bodiesOf(chosen);
  }

  callersOf(method: MethodDeclaration, extent: "file" | "program"): CallSite[] {
    const { types } = this.index;
    const mayRun = ({ method: called, isVirtual, receiver }: Call): boolean => {
      if (called === method) return true;
      if (!called || !isVirtual || called.name === CONSTRUCTOR || called.owner.origin !== "program") return false;
      const declared = receiver && types.declarationOf(receiver.type);
      return !!declared && types.isSubclass(method.owner, declared) && types.overrides(method, called);
    };
    return memoized(this.#callers[extent], method, () => {
      const sites: CallSite[] = [];
      for (const body of this.budget.read(this.#bodiesUsing(method, extent).items)) {
        if (body.method === method) continue;
        for (const call of DefUse.of(body).calls)
          if (call.name === method.name && mayRun(call)) sites.push({ body, call });
        if (sites.length > this.budget.limits.alternatives) break;
      }
      return this.limited(sites);
    });
  }

  usersOf(field: FieldDeclaration): FieldUsers {
    // Only its own class can assign a final field, and what others do to a constant's object is rarely meant to last.
    const extent = field.isFinal && field.isStatic ? "file" : "program";
    return memoized(
      this.#fieldUsers,
      field,
      () => new FieldUsers(field, this.#bodiesUsing(field, extent), this.budget),
    );
  }

  /** As many of the alternatives as the budget lets a search follow. */
  limited<Item>(alternatives: Iterable<Item>): Item[] {
    const followed: Item[] = [];
    for (const item of alternatives) {
      if (!this.budget.allows(followed.length < this.budget.limits.alternatives)) break;
      followed.push(item);
    }
    return followed;
  }

  #bodiesOf(methods: readonly MethodDeclaration[]): Body[] {
    return [...this.budget.read(this.#lowered(this.limited(methods)))];
  }

  *#lowered(methods: readonly MethodDeclaration[]): Generator<Body> {
    for (const method of methods) {
      const body = this.index.bodyOf(method);
      if (body) yield body;
    }
  }

  #bodiesUsing(member: MethodDeclaration | FieldDeclaration, extent: "file" | "program"): Users {
    const mayLookAfar = extent === "program" && (member.access === "private" || this.budget.spend("searches"));
    return this.#noted(this.index.bodiesUsing(member, mayLookAfar ? this.budget.limits.filesPerSearch : 0));
  }

  #withSubtypes(declaration: ClassDeclaration): ClassDeclaration[] {
    const { budget, index } = this;
    const found = new Set([declaration]);
    for (const parent of found) {
      if (!budget.allows(found.size <= budget.limits.alternatives)) break;
      const children = memoized(this.#subtypes, parent, () =>
        budget.spend("searches") ? this.#noted(index.directSubtypes(parent, budget.limits.filesPerSearch)).items : [],
      );
      for (const child of children) found.add(child);
    }
    return [...found];
  }

  #noted<Result extends { readonly isComplete: boolean }>(found: Result): Result {
    this.budget.allows(found.isComplete);
    return found;
  }
}
