import { type Found, membersPerFile, type Users } from "../../ir/code-index.js";
import type { Body } from "../../ir/instructions.js";
import { memoized } from "../../platform/memoize.js";
import type { BinaryClass } from "./binary-class.js";
import { BinaryField, type BinaryMethod } from "./binary-members.js";
import type { Bodies } from "./bodies.js";
import { closureClassOf } from "./closure-classes.js";
import type { MemberSearch } from "./member-search.js";
import { MemberUsers, type Selection } from "./member-users.js";
import type { SourceGroup } from "./source-groups.js";

type Member = BinaryMethod | BinaryField;

interface Subtypes {
  readonly classes: ReadonlySet<BinaryClass>;
  /** Nearest first. */
  readonly files: readonly SourceGroup[];
}

/** Finds users and subtypes in the order, and within the limits, that hold for source: file by file, nearest first. */
export class UserSearch {
  readonly #users = new Map<Member, MemberUsers>();
  readonly #subtypes = new Map<BinaryClass, Subtypes>();

  constructor(
    private readonly search: MemberSearch,
    private readonly bodies: Bodies,
  ) {}

  bodiesUsing(member: Member, maxFiles: number, focus: BinaryClass | undefined): Users {
    const users = memoized(this.#users, member, () => new MemberUsers(member, this.search, this.bodies));
    const isLocal = maxFiles === 0 || member.access === "private";
    const files = isLocal
      ? { items: [this.search.groups.of(member.owner)], isComplete: true }
      : this.#chosen(member.owner, focus, maxFiles, (index) => users.fileAt(index));
    const limit = membersPerFile(maxFiles);
    const initialValue = member instanceof BinaryField ? this.bodies.initialValueOf(member) : undefined;
    return {
      items: { [Symbol.iterator]: () => lowered(initialValue, users, files.items, limit, "all") },
      setters: { [Symbol.iterator]: () => lowered(initialValue, users, files.items, limit, "setters") },
      isComplete: files.isComplete && files.items.every((file) => users.methodsIn(file).length <= limit),
    };
  }

  subtypesOf(parent: BinaryClass, maxFiles: number, focus: BinaryClass | undefined): Found<BinaryClass> {
    const { classes, files } = memoized(this.#subtypes, parent, () => {
      const declared = this.search.subtypesOf(parent).filter((subtype) => !closureClassOf(subtype)?.lambda);
      return { classes: new Set(declared), files: this.search.groups.around(parent, declared) };
    });
    if (classes.size === 0) return { items: [], isComplete: true };
    const { items, isComplete } = this.#chosen(parent, focus, maxFiles, (index) => files[index]);
    return { items: items.flatMap((file) => file.classes.filter((one) => classes.has(one))), isComplete };
  }

  /** The owner's file, the focused one, and the nearest others. */
  #chosen(
    owner: BinaryClass,
    focus: BinaryClass | undefined,
    maxFiles: number,
    fileAt: (index: number) => SourceGroup | undefined,
  ): Found<SourceGroup> {
    const own = this.search.groups.of(owner);
    const focused = this.search.groups.of(focus ?? owner);
    const items = own === focused ? [own] : [own, focused];
    const limit = items.length + maxFiles;
    for (let index = 0, file = fileAt(0); file; file = fileAt(++index)) {
      if (file === own || file === focused) continue;
      if (items.length === limit) return { items, isComplete: false };
      items.push(file);
    }
    return { items, isComplete: true };
  }
}

function* lowered(
  initialValue: Body | undefined,
  users: MemberUsers,
  files: readonly SourceGroup[],
  limit: number,
  which: Selection,
): Generator<Body> {
  if (initialValue) yield initialValue;
  for (const file of files) yield* users.bodiesIn(file, limit, which);
}
