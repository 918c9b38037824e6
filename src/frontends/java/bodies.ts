import { converted } from "../../ir/folding.js";
import type { Body } from "../../ir/instructions.js";
import type { Constant } from "../../platform/declarations.js";
import { stored } from "../../platform/memoize.js";
import type { CodeMember } from "./declarations/source-members.js";
import { lowerMember } from "./lowering/members.js";
import type { Fragment } from "./outline.js";
import type { JavaParser } from "./parser.js";
import { mayBeConstant, type SourceFile } from "./source-file.js";

interface Lowered {
  /** The serial number of the latest view in which the member had this text. */
  view: number;

  readonly text: string;
  readonly body: Body | undefined;
}

/** Parses and lowers a member's code on demand, and keeps the result for as long as that code stays the same. */
export class Bodies {
  readonly #lowered = new WeakMap<CodeMember, Lowered>();
  readonly #insideCode = new WeakMap<CodeMember, Body>();
  /** The members that could not be analysed, by place, so that each counts once however often it is tried. */
  readonly skipped = new Map<string, unknown>();

  constructor(private readonly parser: JavaParser) {}

  of(member: CodeMember): Body | undefined {
    if (member.owner.isInsideCode) return this.#insideCode.get(member);
    const view = member.owner.unit.file.view.serial;
    let known = this.#lowered.get(member);
    if (known?.view === view) return known.body;
    const text = codeOf(member);
    if (known?.text !== text) known = stored(this.#lowered, member, this.#lower(member, text, view));
    known.view = view;
    return known.body;
  }

  constantOf(initializer: CodeMember): Constant | undefined {
    if (initializer.owner.isInsideCode || !mayBeConstant(codeOf(initializer))) return undefined;
    const store = this.of(initializer)?.instructions.find((instruction) => instruction.op === "putField");
    if (store?.value.kind !== "literal" || store.value.value === null) return undefined;
    return converted(store.value.value, store.field.type).value ?? undefined;
  }

  #lower(member: CodeMember, text: string, view: number): Lowered {
    const { file } = member.owner.unit;
    const standIn = member.syntax?.start;
    const fragment = fragmentOf(member);
    try {
      const code = fragment && this.parser.parseFragment(fragment.kind, text).root;
      const body = lowerMember(member, code, {
        locate: locatorOf(file, standIn),
        remember: (local, body) => this.#insideCode.set(local, body),
      });
      // The parser's copy, unlike a slice, does not keep this version of the whole file alive.
      return { view, text: code?.source ?? "", body };
    } catch (cause) {
      this.skipped.set(`${file.path}#${standIn}`, cause);
      return { view, text, body: undefined };
    }
  }
}

const locatorOf =
  (file: SourceFile, standIn: number | undefined): Body["locate"] =>
  (position) =>
    file.locate(standIn, position);

export const fragmentOf = (member: CodeMember): Fragment | undefined =>
  member.owner.unit.file.view.fragmentAt(member.syntax?.start);

export const codeOf = (member: CodeMember): string => member.owner.unit.file.view.textOf(fragmentOf(member));
