import { damageCall } from "../../frontends/java/damage.js";
import type { FileView } from "../../frontends/java/file-view.js";
import { statementAround } from "../../frontends/java/places.js";
import { Source } from "../../frontends/java/text/source.js";
import { DefUse } from "../../ir/def-use.js";
import { classType } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import { isEngine, type Step, stepContext, stepsAt } from "../flows/steps.js";
import type { CryptoCall, Workspace } from "../workspace.js";
import type { Labelled } from "./examples.js";

const sources = new WeakMap<FileView, Source>();

/** If the call is the first step of its statement, an example at that statement's start. After the last, the end. */
export function statementExamples(
  workspace: Workspace,
  path: string,
  view: FileView,
  call: CryptoCall,
  all: readonly CryptoCall[],
): Labelled[] {
  if (!isStep(call)) return [];
  const statement = statementAround(
    memoized(sources, view, () => new Source(view.text)),
    call.offset,
  );
  const steps = all.filter((other) => other.body === call.body && isStep(other));
  if (!statement) return [];
  const isFirst = !steps.some((other) => other.offset >= statement.start && other.call.index < call.call.index);
  const isLast =
    steps.every((other) => other.call.index <= call.call.index) && !view.text.startsWith("return", statement.start);

  const exampleAt = (offset: number, labelIn: (offered: readonly Step[]) => number): Labelled[] => {
    if (!view.outline.fragments.some(({ start, end, kind }) => kind === "block" && start < offset && offset < end))
      return [];
    const cut = damageCall(view.text, view.outline, offset, "typing");
    const situation = workspace.situationAt(path, offset + 1, {
      buffer: `${cut.slice(0, offset)}\n\n${cut.slice(offset)}`,
    });
    const offered = situation?.cursor.kind === "statement" ? stepsAt(situation) : [];
    const label = offered.length > 0 ? labelIn(offered) : -1;
    return situation && label >= 0
      ? [{ ...stepContext(situation, offered), task: "statement", state: "typing", label }]
      : [];
  };
  const isCall = ({ subject, method }: Step): boolean =>
    subject
      ? method === call.method && subject.name === receiverNameOf(call)
      : method.owner === call.method.owner && call.method.name === "getInstance";
  return [
    ...(isFirst ? exampleAt(statement.start, (offered) => offered.findIndex(isCall)) : []),
    ...(isLast && statement.end ? exampleAt(statement.end, (offered) => offered.length) : []),
  ];
}

/** A call on an engine, or one that makes it. A getter that only feeds another call is written as an argument. */
function isStep({ call, method, body }: CryptoCall): boolean {
  if (!isEngine(classType(method.owner.name)) || (method.isStatic && method.name !== "getInstance")) return false;
  const isArgument =
    call.target &&
    DefUse.of(body)
      .uses(call.target)
      .some((user) => user.op === "call" && user.receiver !== call.target);
  return !(isArgument && /^get(?!Instance|Key$|Certificate$|SocketFactory)/.test(method.name));
}

function receiverNameOf({ call: { receiver }, body }: CryptoCall): string | undefined {
  if (receiver?.kind !== "variable") return undefined;
  const [source] = DefUse.of(body).definitions(receiver);
  return receiver.name ?? (source?.op === "getField" ? source.field.name : undefined);
}
