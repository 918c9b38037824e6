import type { BinaryClass } from "../frontends/bytecode/binary-class.js";
import type { BinaryProgram } from "../frontends/bytecode/binary-program.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call } from "../ir/instructions.js";
import { erasure } from "../platform/java-type.js";
import { RULES } from "../rules/all.js";
import { COMPARES, LAMBDA_WORDS, rulesForBody, rulesForCall } from "./triggers.js";

const CALLS = new Set(RULES.flatMap(({ calls = [] }) => calls));
const OWNERS = new Set([...CALLS].map((call) => call.slice(0, call.lastIndexOf("."))));
const METHODS = new Set(RULES.flatMap(({ bodies }) => bodies?.methods ?? []));
const MAC = "javax.crypto.Mac";
const MAY_HOLD_TAG = /^(byte\[\]|java\.lang\.(String|Object))$/;
/** How many methods may hand a MAC on before it is compared. */
const MAX_HANDOVERS = 3;
const MAX_CALLING_FILES = 40;

/** The calls that some rule looks at, and without a call the bodies. Only methods that hold one are lowered. */
export function* placesToJudge(
  program: BinaryProgram,
  among: (declaration: BinaryClass) => boolean,
): Generator<readonly [Body, Call | undefined]> {
  const nearMacs = filesNearMacs(program);
  const isNearMac = (declaration: BinaryClass): boolean => nearMacs.has(declaration.fileName);
  const calling = (isComparison: boolean, where: typeof among): Iterable<Body> =>
    program.bodiesCalling(
      (owner, name) => COMPARES.test(name) === isComparison && CALLS.has(`${owner}.${name}`),
      where,
      (owner) => OWNERS.has(owner),
    );
  const bodies = new Set([
    ...calling(false, among),
    ...(nearMacs.size > 0 ? calling(true, (declaration) => isNearMac(declaration) && among(declaration)) : []),
    ...program.bodiesNamed(METHODS, among),
    ...program.bodiesWithLambdas((name) => LAMBDA_WORDS.some((word) => name.endsWith(word)), among),
  ]);
  for (const body of bodies) {
    if (rulesForBody(body).length > 0) yield [body, undefined];
    for (const call of DefUse.of(body).calls) {
      if (rulesForCall(call).length > 0 && (!COMPARES.test(call.name) || isNearMac(ownerOf(body)))) yield [body, call];
    }
  }
}

export const ownerOf = (body: Body): BinaryClass => body.owner as BinaryClass;

/** Comparisons are everywhere, and obfuscated names say nothing, so this follows the calls out from each MAC. */
function filesNearMacs(program: BinaryProgram): Set<string> {
  const isMac = (owner: string): boolean => owner === MAC;
  const found = new Set(program.bodiesCalling((_, name) => name === "doFinal", undefined, isMac));
  let latest = [...found];
  for (let handovers = 0; handovers < MAX_HANDOVERS; handovers++) {
    latest = latest
      .flatMap(({ method, returns }) => (method && MAY_HOLD_TAG.test(erasure(returns)) ? [method] : []))
      .flatMap((method) => [...program.bodiesUsing(method, MAX_CALLING_FILES).items])
      .filter((body) => found.size < found.add(body).size);
  }
  return new Set([...found].map((body) => ownerOf(body).fileName));
}
