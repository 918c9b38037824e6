import type { Users } from "../ir/code-index.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Operand } from "../ir/instructions.js";
import type { FieldDeclaration } from "../platform/declarations.js";
import { memoized } from "../platform/memoize.js";
import type { Budget } from "./budget.js";

/** A body that names a field, and the object that it takes the field from. */
export interface FieldUser {
  readonly body: Body;
  readonly object: Operand | undefined;
  readonly stores: boolean;
}

/** A field may have dozens of users, of which a search follows a few. So each is read only when it is reached. */
export class FieldUsers {
  readonly #byBody = new Map<Body, FieldUser | undefined>();
  #setters: readonly FieldUser[] | undefined;

  constructor(
    readonly field: FieldDeclaration,
    private readonly bodies: Users,
    private readonly budget: Budget,
  ) {}

  all(): Iterable<FieldUser> {
    return this.#usersAmong(this.bodies.items);
  }

  /** All that store to the field or are not in a method, and maybe others. */
  get setters(): readonly FieldUser[] {
    this.#setters ??= [...this.#usersAmong(this.bodies.setters ?? this.bodies.items)];
    return this.#setters;
  }

  *#usersAmong(bodies: Iterable<Body>): Generator<FieldUser> {
    for (const body of this.budget.read(bodies)) {
      const user = memoized(this.#byBody, body, () => useIn(body, this.field));
      if (user) yield user;
    }
  }
}

function useIn(body: Body, field: FieldDeclaration): FieldUser | undefined {
  const accesses = DefUse.of(body).fieldAccesses.filter((access) => access.field === field);
  const store = accesses.findLast(({ op }) => op === "putField");
  const access = store ?? accesses.at(-1);
  return access && { body, object: access.object, stores: store !== undefined };
}
