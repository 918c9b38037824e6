import { converted } from "../../ir/folding.js";
import type { Body } from "../../ir/instructions.js";
import type { Constant } from "../../platform/declarations.js";
import { derived, stored } from "../../platform/memoize.js";
import type { CodeMember } from "./declarations/source-members.js";
import type { TextQuery } from "./file-search.js";
import { mayBeConstant } from "./file-view.js";
import { lowerMember } from "./lowering/members.js";
import type { Fragment } from "./outline.js";
import type { JavaParser } from "./parser.js";
import type { SourceFile } from "./source-file.js";
import { HOLE_NAME } from "./syntax.js";

/** One text of a member's code, with what has been worked out from it. */
interface Version {
  /** The serial number of the latest view in which the member had this text. */
  view: number;
  text: string;
  lowered?: { readonly body: Body | undefined };
  answers?: Map<string, boolean>;
  /** The code with the cursor's hole, to which the view returns after each suggestion is tried in its place. */
  readonly withHole: Version | undefined;
}

const versionsOfMembers = (): Map<CodeMember, Version> => new Map();
const bodiesInsideCode = (): Map<CodeMember, Body> => new Map();

/** Parses and lowers a member's code on demand, and keeps the result for as long as that code stays the same. */
export class Bodies {
  /** The members that could not be analysed, by place, so that each counts once however often it is tried. */
  readonly skipped = new Map<string, unknown>();

  constructor(private readonly parser: JavaParser) {}

  of(member: CodeMember): Body | undefined {
    if (member.owner.isInsideCode) return derived(member.owner, bodiesInsideCode).get(member);
    const version = this.#versionOf(member);
    version.lowered ??= { body: this.#lower(member, version.text) };
    return version.lowered.body;
  }

  matches(member: CodeMember, { key, matches }: TextQuery): boolean {
    const version = this.#versionOf(member);
    version.answers ??= new Map();
    return version.answers.get(key) ?? stored(version.answers, key, matches(version.text));
  }

  constantOf(initializer: CodeMember): Constant | undefined {
    if (initializer.owner.isInsideCode || !mayBeConstant(codeOf(initializer))) return undefined;
    const store = this.of(initializer)?.instructions.find((instruction) => instruction.op === "putField");
    if (store?.value.kind !== "literal" || store.value.value === null) return undefined;
    return converted(store.value.value, store.field.type).value ?? undefined;
  }

  #versionOf(member: CodeMember): Version {
    const view = member.owner.unit.file.view.originOf(member.syntax?.start).serial;
    const versions = derived(member.owner, versionsOfMembers);
    const known = versions.get(member);
    if (known?.view === view) return known;
    const text = codeOf(member);
    let version = known?.text === text ? known : known?.withHole;
    if (version?.text !== text) {
      const withHole = known?.text.includes(HOLE_NAME) ? known : known?.withHole;
      version = { view, text, withHole: text.includes(HOLE_NAME) ? undefined : withHole };
    }
    // A slice of an older view would keep all that view's text alive.
    version.text = text;
    version.view = view;
    return version === known ? version : stored(versions, member, version);
  }

  #lower(member: CodeMember, text: string): Body | undefined {
    const { file } = member.owner.unit;
    const standIn = member.syntax?.start;
    const fragment = fragmentOf(member);
    try {
      return lowerMember(member, fragment && this.parser.parseFragment(fragment.kind, text).root, {
        locate: locatorOf(file, standIn),
        remember: (local, body) => derived(local.owner, bodiesInsideCode).set(local, body),
      });
    } catch (cause) {
      this.skipped.set(placeOf(member), cause);
      return undefined;
    }
  }
}

/** Made apart, so that a body does not hold on to its syntax tree. */
const locatorOf =
  (file: SourceFile, standIn: number | undefined): Body["locate"] =>
  (position) =>
    file.locate(standIn, position);

export const placeOf = ({ owner, syntax }: CodeMember): string => `${owner.unit.file.path}#${syntax?.start}`;

export const fragmentOf = (member: CodeMember): Fragment | undefined =>
  member.owner.unit.file.view.fragmentAt(member.syntax?.start);

export const codeOf = (member: CodeMember): string => member.owner.unit.file.view.codeAt(member.syntax?.start);
