import { codeOf, fragmentOf } from "../frontends/java/bodies.js";
import type { CodeMember } from "../frontends/java/declarations/source-members.js";
import type { JavaSources } from "../frontends/java/java-sources.js";
import type { SourceFile } from "../frontends/java/source-file.js";
import { Source } from "../frontends/java/text/source.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call } from "../ir/instructions.js";
import { withNested } from "../ir/nesting.js";
import { LEVELS } from "../rules/levels.js";
import { fixOf } from "./fixes.js";
import type { Judge, Ruling } from "./judge.js";
import type { PropertiesFiles } from "./properties.js";
import type { CheckOptions, FileReport, Finding, Gap, Span } from "./report.js";
import { memberOf, spanOfHeader, spanOfInstruction, stepsOf, type TextOf } from "./spans.js";
import { memberFilterFor, rulesForCall } from "./triggers.js";

/** Runs every rule on one file. It yields before each body and call, so that an editor's requests can come first. */
export function* checkFile(
  sources: JavaSources,
  properties: PropertiesFiles,
  file: SourceFile,
  judge: Judge,
  options: CheckOptions,
): Generator<void, FileReport> {
  const isWanted = memberFilterFor(file);
  if (!isWanted) return { findings: [], gaps: [] };
  const check = new FileCheck(sources, properties, file, judge, options);
  for (const member of check.members()) {
    if (!isWanted(member.method?.name ?? "", codeOf(member))) continue;
    for (const body of check.bodiesOf(member)) {
      for (const call of [undefined, ...DefUse.of(body).calls.filter((call) => rulesForCall(call).length > 0)]) {
        yield;
        sources.focusOn(file);
        check.run(body, call);
      }
    }
  }
  return check.report();
}

class FileCheck {
  /** By rule and place, since a `finally` block is lowered more than once. */
  readonly #findings = new Map<string, Finding>();
  readonly #gaps = new Map<string, Gap>();

  readonly #textOf: TextOf;
  #source: Source | undefined;

  constructor(
    private readonly sources: JavaSources,
    properties: PropertiesFiles,
    private readonly file: SourceFile,
    private readonly judge: Judge,
    private readonly options: CheckOptions,
  ) {
    this.#textOf = (path) => properties.textOf(path) ?? sources.file(path)?.text ?? "";
  }

  members(): readonly CodeMember[] {
    try {
      const members = this.sources.focusOn(this.file);
      if (this.sources.hasBrokenDeclarations(this.file)) this.#addGap("syntax", 1);
      return members;
    } catch (error) {
      this.#addGap(causeOf(error), 1);
      return [];
    }
  }

  bodiesOf(member: CodeMember): Body[] {
    const body = this.sources.lower(member);
    const offset = body ? this.sources.syntaxErrorIn(member) : (fragmentOf(member)?.start ?? 0);
    if (offset !== undefined)
      this.#addGap(body ? "syntax" : causeOf(this.sources.failureOf(member)), this.file.view.lineAt(offset));
    return body ? withNested(body) : [];
  }

  /** Checks a call, or without one the body as a whole. */
  run(body: Body, call: Call | undefined): void {
    const span = (): Span => (call ? spanOfInstruction(body, call, this.#textOf) : spanOfHeader(body, this.#textOf));
    try {
      const { rulings, isWhole } = this.judge.judge(body, call);
      for (const ruling of rulings) this.#addFinding(ruling, body, call, span());
      if (!isWhole) this.#addGap("budget", span().line);
    } catch (error) {
      this.#addGap(causeOf(error), span().line);
    }
  }

  report(): FileReport {
    return {
      findings: [...this.#findings.values()].sort((first, second) => first.start - second.start),
      gaps: [...this.#gaps.values()].sort((first, second) => first.line - second.line),
    };
  }

  #addFinding(
    { rule, message, level, trail = [], remedy }: Ruling,
    body: Body,
    call: Call | undefined,
    span: Span,
  ): void {
    const steps = stepsOf(trail, span, this.#textOf);
    const isTestOnly = [span, ...steps].some(({ path }) => this.options.isTestCode?.(path));
    const key = `${rule.id} ${span.start}`;
    const known = this.#findings.get(key);
    if (known && gravityOf(known) >= gravityOf({ level, isTestOnly })) return;

    this.#source ??= remedy && new Source(this.file.text);
    const fix = remedy && call && this.#source && fixOf(remedy, call, span, this.#source);
    this.#findings.set(key, {
      ...span,
      rule: rule.id,
      level,
      message,
      member: memberOf(body),
      steps,
      isTestOnly,
      fixes: fix ? [fix] : [],
    });
  }

  #addGap(cause: Gap["cause"], line: number): void {
    this.#gaps.set(`${cause} ${line}`, { cause, path: this.file.path, line });
  }
}

/** Our limits, like that of the stack, throw a `RangeError`. */
const causeOf = (error: unknown): Gap["cause"] => (error instanceof RangeError ? "size" : "failure");

/** Any finding in shipped code outweighs one that only a test brings about. */
const gravityOf = ({ level, isTestOnly }: Pick<Finding, "level" | "isTestOnly">): number =>
  LEVELS.indexOf(level) + (isTestOnly ? 0 : LEVELS.length);
