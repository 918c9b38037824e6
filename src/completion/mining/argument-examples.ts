import type { FileView } from "../../frontends/java/file-view.js";
import { argumentRanges } from "../../frontends/java/places.js";
import { Source } from "../../frontends/java/text/source.js";
import { DefUse } from "../../ir/def-use.js";
import type { Call, Operand } from "../../ir/instructions.js";
import { CONSTRUCTOR } from "../../platform/declarations.js";
import { ADVISED } from "../arguments/constants.js";
import { optionsFor } from "../arguments/options.js";
import { type Option, type Slot, SOMETHING_ELSE, slotOf } from "../arguments/slot.js";
import { slotContext } from "../arguments/slot-context.js";
import { Surroundings } from "../arguments/surroundings.js";
import type { Situation } from "../situation.js";
import type { CryptoCall } from "../workspace.js";
import { shortText } from "../writing/code.js";
import type { Labelled } from "./examples.js";

/** Longer calls, such as those that hold an anonymous class, have nothing that we could write. */
const MAX_CALL_LENGTH = 1500;

/** Without what does not change its meaning, or only in ways that we would write otherwise. */
const essenceOf = (text: string): string =>
  text
    .replace(/\s|\bthis\.|^\([\w.]+\)\s*(?=null)/g, "")
    .replace(/\.getBytes\(.*\)$/, ".getBytes()")
    .replace(/^(?:[\w.]*Base64\.(?:get\w*Decoder\(\)\.)?decode\w*)\((\w+)(?:,[\w.]+)?\)$/, "decode($1)");

/** An example for each parameter of the author's call, and of the constructors called in its arguments. */
export function argumentExamples(situation: Situation, { call, body, offset }: CryptoCall, view: FileView): Labelled[] {
  const { cursor, use } = situation;
  const surroundings = new Surroundings(
    situation,
    cursor.kind === "member" ? cursor.hole.receiver : use.consumer?.receiver,
  );
  const code = new Source(view.text.slice(offset, offset + MAX_CALL_LENGTH));
  const creationOf = (operand: Operand | undefined): Call | undefined => {
    const [definition] = operand?.kind === "variable" && !operand.name ? DefUse.of(body).definitions(operand) : [];
    return definition?.op === "call" && definition.name === CONSTRUCTOR ? definition : undefined;
  };

  const examplesOf = (written: Call, outer: Slot | undefined): Labelled[] => {
    const { method } = written;
    const texts = argumentRanges(code, written.position - call.position).map(({ start, end }) =>
      code.text.slice(start, end),
    );
    if (!method || texts.length < method.parameters.length) return [];
    const earlier: Option[] = [];
    return method.parameters.flatMap((_, index) => {
      const slot = slotOf(method, [...earlier], outer);
      const options = optionsFor(slot, surroundings);
      const creation = creationOf(written.arguments[index]);
      const chosen = matchOf(options, texts[index] ?? "", written.arguments[index], creation);
      earlier.push(chosen ?? { token: SOMETHING_ELSE });
      if (options.length === 0) return [];
      const label = chosen ? options.indexOf(chosen) : options.length;
      const example: Labelled = { ...slotContext(situation, slot, options), task: "argument", state: "typing", label };
      return chosen?.builds && creation ? [example, ...examplesOf(creation, slot)] : [example];
    });
  };
  return examplesOf(call, undefined);
}

/** Any constant that is written out stands for the one that we advise, which is never learned from the corpus. */
function matchOf(
  options: readonly Option[],
  text: string,
  operand: Operand | undefined,
  creation: Call | undefined,
): Option | undefined {
  const essence = essenceOf(text);
  const isConstant =
    operand?.kind === "literal" ||
    /^(KeyProperties\.\w+|[\w.]*getDefault(Type|Algorithm)\(\)|newString\[\]\{".*)$/.test(essence);
  return (
    options.find(({ code, builds }) => (code ? essenceOf(shortText(code)) === essence : builds === creation?.method)) ??
    options.find(
      ({ token }) =>
        token.endsWith(`.${essence}`) ||
        (token === "<keystore parameters>" && essence.startsWith("newKeyGen")) ||
        (isConstant && token === ADVISED),
    )
  );
}
