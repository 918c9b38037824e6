import type { Body } from "../../ir/instructions.js";
import { withNested } from "../../ir/nesting.js";
import { CONSTRUCTOR } from "../../platform/declarations.js";
import { memoized, stored } from "../../platform/memoize.js";
import { type BinaryField, BinaryMethod, CLASS_INITIALIZER } from "./binary-members.js";
import type { Bodies } from "./bodies.js";
import { ACC, type MemberQuery } from "./compiled.js";
import { canSee, type MemberSearch, methodsUsing, type QueryOfClass, resolvingTo } from "./member-search.js";
import type { SourceGroup } from "./source-groups.js";

export type Selection = "all" | "setters";

/** Who uses one member, as far as searches have had to find out. As in source, a use is whatever has its name. */
export class MemberUsers {
  readonly #query: MemberQuery;
  readonly #methods = new Map<SourceGroup, readonly BinaryMethod[]>();
  readonly #bodies = new Map<SourceGroup, Map<string, readonly Body[]>>();
  readonly #found: SourceGroup[] = [];
  /** The nearest is last. */
  #unread: SourceGroup[] | undefined;
  #exactQuery: QueryOfClass | undefined;

  constructor(
    private readonly member: BinaryMethod | BinaryField,
    private readonly search: MemberSearch,
    private readonly bodies: Bodies,
  ) {
    this.#query = search.queryFor(member, member.owner);
  }

  /** Of the files that use it, the one that is nearer than all but `index` others. */
  fileAt(index: number): SourceGroup | undefined {
    this.#unread ??= this.search.groups.around(this.member.owner, this.search.classesUsing(this.#query)).reverse();
    while (index >= this.#found.length) {
      const file = this.#unread.pop();
      if (!file) return undefined;
      const methods = this.#methods.get(file) ?? this.#search(file);
      if (methods.length === 0) continue;
      this.#methods.set(file, methods);
      this.#found.push(file);
    }
    return this.#found[index];
  }

  methodsIn(file: SourceGroup): readonly BinaryMethod[] {
    return this.#methods.get(file) ?? stored(this.#methods, file, this.#search(file));
  }

  /** Those of the file's first `limit` users. A method that only calls a namesake is not lowered. */
  bodiesIn(file: SourceGroup, limit: number, which: Selection): readonly Body[] {
    const methods = this.methodsIn(file);
    if (methods.length === 0) return [];
    const known = memoized(this.#bodies, file, () => new Map());
    return memoized(known, methods.length > limit ? `${which} ${limit}` : which, () =>
      this.#inSourceOrder(
        methods.slice(0, limit).filter((user) => (which === "setters" ? this.#maySet(user) : this.#isTrueUser(user))),
      ),
    );
  }

  #search(file: SourceGroup): readonly BinaryMethod[] {
    const { owner } = this.member;
    const classes = file === this.search.groups.of(owner) ? this.search.fileOf(owner) : file.classes;
    return classes
      .flatMap((user) => (canSee(user, owner) ? methodsUsing(user, this.#query) : []))
      .filter(({ isWritten }) => isWritten);
  }

  #isTrueUser(user: BinaryMethod): boolean {
    const { member } = this;
    if (!(member instanceof BinaryMethod)) return true;
    const { types } = member.owner.linker;
    this.#exactQuery ??= resolvingTo(this.#query, (called) => called === member || types.overrides(member, called));
    const query = this.#exactQuery(user.owner);
    return user.tolerantly(() => user.compiled.uses(query)) ?? false;
  }

  /** Code that is inlined may end up in a constructor. */
  #maySet(user: BinaryMethod): boolean {
    if (user.name === CONSTRUCTOR || user.name === CLASS_INITIALIZER || user.isInlined) return true;
    return user.peek()?.steps.some((step) => step.op === "putField" && step.member.name === this.member.name) ?? false;
  }

  /** The outermost class first, and each by its lines. */
  #inSourceOrder(users: readonly BinaryMethod[]): Body[] {
    const { member } = this;
    const units = new Set(users.flatMap((user) => this.bodies.unitsHolding(user)));
    // An enum's constants are no callers in source. The evaluator knows to ask them itself.
    const isOfEnum = member.name === CONSTRUCTOR && member.owner.compiled.access & ACC.enum;
    const initialized = new Set<string>();
    const isListed = ({ role, self, owner, name }: Body): boolean => {
      if (role !== "field") return true;
      if (!self) return !isOfEnum;
      // Each constructor has its own copy of an instance field's initializer.
      const key = `${owner.name};${name}`;
      return !initialized.has(key) && !!initialized.add(key);
    };
    const lineOf = ({ locate, instructions }: Body): number => locate(instructions.at(-1)?.position ?? 0).line;
    return [...units]
      .flatMap((unit) => unit.bodies.filter(isListed))
      .map((body) => ({ body, depth: body.owner.name.split("$").length, line: lineOf(body) }))
      .sort((first, second) => first.depth - second.depth || first.line - second.line)
      .flatMap(({ body }) => withNested(body));
  }
}
