import { overlapOf, tellingWordsOf, wordsOf } from "../../analysis/words.js";
import type { Variable } from "../../ir/instructions.js";
import { assignability, isImmutable } from "../../platform/conversions.js";
import { type ClassDeclaration, CONSTRUCTOR, type MethodDeclaration } from "../../platform/declarations.js";
import { classType, erasure, type JavaType, OBJECT } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import { methodsOffered } from "../candidates.js";
import type { BareSituation, Situation } from "../situation.js";
import { nameOf } from "../writing/labels.js";
import { habitSignals } from "./habits.js";

const UNCHECKED = classType("java.lang.RuntimeException");
const MAX_VALUES = 16;
const gettersByClass = new WeakMap<ClassDeclaration, MethodDeclaration[]>();

/** How each method suits the cursor. No signal holds a word of the user's, so even comments and strings can count. */
export function candidateSignals(situation: Situation | BareSituation): (method: MethodDeclaration) => string[] {
  const signalsOfName = nameSignals(situation);
  const parameterSignals = situation.cursor.state === "masked" ? argumentFit : scopeFit;
  const exceptionSignals = exceptionFit(situation);
  return (method) => [
    ...signalsOfName(nameOf(method)),
    ...resultFit(situation, method.name === CONSTRUCTOR ? classType(method.owner.name) : method.returns),
    ...onwardFit(situation, method.returns),
    ...parameterSignals(situation, method),
    ...exceptionSignals(method),
    ...(method.isDeprecated ? ["is:deprecated"] : []),
  ];
}

function nameSignals(situation: Situation | BareSituation): (name: string) => string[] {
  const { cursor, use, calls, methods } = situation;
  const habits = "sources" in situation ? habitSignals(situation, new Set(methods.map(nameOf))) : undefined;
  const [text, nameStart] = [cursor.repair?.view.text ?? "", cursor.repair?.nameStart ?? 0];
  const lines = text.slice(Math.max(0, nameStart - 400), nameStart).split(/\r\n?|\n/);
  const [line = "", above = ""] = lines.reverse();
  // Without the receiver, whose name is the same for every method.
  const lineWords = wordsOf(line.replace(/(?<![\w$])[\w$]*(?:\(\))?(?:\.[\w$]+(?:\(\))?)*\s*\.\s*$/, ""), 60);
  const neighbours = Object.entries({
    member: wordsOf(cursor.body.name),
    result: wordsOf(use.name),
    consumer: wordsOf(use.consumer?.name),
    line: lineWords,
    "line's end": lineWords.slice(-3),
    comment: /^\s*(?:\/[/*]|\*)|"/.test(above) ? wordsOf(above, 30) : [],
  });
  const memberName = cursor.body.name.replace(/^engine/, "").toLowerCase();
  const cache = new Map<string, string[]>();
  return (name) =>
    memoized(cache, name, () => {
      const telling = tellingWordsOf(name);
      const signals = [...(habits?.get(name) ?? [])];
      for (const [place, words] of neighbours) {
        const overlap = overlapOf(telling, words);
        if (overlap) signals.push(`words of ${place}:${overlap}`);
      }
      if (name.toLowerCase() === memberName) signals.push("words of member:same");
      if (telling.join("") === wordsOf(use.name).join("")) signals.push("words of result:same");
      for (const side of ["before", "after"] as const) {
        const distance = calls[side].crypto.findIndex((call) => call.name === name);
        if (distance >= 0) signals.push(`called ${side}:on any object, ${Math.min(distance, 3)} away`);
        const index = calls[side].onReceiver.findIndex((call) => call.name === name);
        if (index >= 0) signals.push(`called ${side}:${index === 0 ? "next to" : "further"}`);
      }
      return signals;
    });
}

function resultFit({ types, use }: BareSituation, returns: JavaType): string[] {
  const isVoid = erasure(returns) === "void";
  if (use.role === "discarded") return [isVoid ? "result:none wanted" : "result:dropped"];
  if (isVoid) return [use.role === "lambda result" ? "result:none wanted" : "result:missing"];
  if (use.role === "receiver") {
    const owner = types.declarationOf(returns);
    return [owner && types.methodsOf(owner).has(use.consumer?.name ?? "") ? "result:has next call" : "result:wrong"];
  }
  if (use.expected.length === 0) return [];
  if (use.expected.some((type) => erasure(type) === erasure(returns))) return ["result:exact"];
  const fits = (from: JavaType, to: JavaType): boolean => assignability(types, from, to) !== "no";
  if (use.isCast && use.expected.some((type) => fits(type, returns))) return ["result:narrowed"];
  const accepting = use.expected.filter((type) => fits(returns, type));
  if (accepting.length === 0) return ["result:wrong"];
  return accepting.every((type) => erasure(type) === OBJECT.name) ? [] : ["result:fits"];
}

/** A call may be the first link of a chain, as `getParams()` is in `BigInteger q = key.getParams().getQ()`. */
function onwardFit({ types, use, cursor }: BareSituation, returns: JavaType): string[] {
  const holder =
    returns.kind === "class" && cursor.state !== "masked" && use.role !== "discarded"
      ? types.declarationOf(returns)
      : undefined;
  const getters =
    holder && !isImmutable(returns)
      ? memoized(gettersByClass, holder, () =>
          methodsOffered(types, holder, false).filter(
            ({ name, parameters }) => parameters.length === 0 && /^(get|to|bit)(?!Class|String)/.test(name),
          ),
        )
      : [];
  const giving = getters.filter((getter) => use.expected.some((type) => erasure(type) === erasure(getter.returns)));
  const words = wordsOf(use.name);
  const isNamed = (giving.length > 0 ? giving : getters).some(
    ({ name }) => overlapOf(tellingWordsOf(name), words) === "all",
  );
  return [...(giving.length > 0 ? ["result:leads to the type"] : []), ...(isNamed ? ["result:leads to the name"] : [])];
}

function argumentFit({ types, cursor }: BareSituation, { parameters, isVarargs }: MethodDeclaration): string[] {
  const written = cursor.hole.arguments;
  if (isVarargs && written.length >= parameters.length - 1) return ["arguments:may spread"];
  if (written.length !== parameters.length) return ["arguments:wrong count"];
  const fits = written.map(({ type }, index) => assignability(types, type, parameters[index]?.type ?? OBJECT));
  if (fits.includes("no")) return ["arguments:wrong"];
  const isExact = written.every(({ type }, index) => erasure(type) === erasure(parameters[index]?.type ?? OBJECT));
  return [fits.includes("maybe") ? "arguments:may fit" : isExact ? "arguments:exact" : "arguments:fit"];
}

export function scopeFit({ types, values, cursor }: BareSituation, { parameters }: MethodDeclaration): string[] {
  const own = cursor.body.parameters;
  const mirrors =
    own.length === parameters.length &&
    own.every(({ type }, index) => erasure(type) === erasure(parameters[index]?.type ?? OBJECT));
  const signals = mirrors ? [`parameters:${own.length === 0 ? "none, " : ""}as the member's`] : [];
  // Numbers and flags are as often written out as taken from scope.
  const wanted = parameters.filter(({ type }) => type.kind !== "primitive" && erasure(type) !== OBJECT.name);
  if (wanted.length === 0) return signals;

  const take = (pool: readonly Variable[]): Variable[] => {
    const left = pool.slice(-MAX_VALUES);
    return wanted.flatMap(({ type }) => {
      const index = left.findLastIndex((value) => assignability(types, value.type, type) === "yes");
      return index < 0 ? [] : left.splice(index, 1);
    });
  };
  const fresh = take(values.unused);
  const missing = wanted.length - take(values.all).length;
  signals.push(`parameters:${Math.min(fresh.length, 3)} unused, ${Math.min(missing, 2)} missing`);
  if (fresh.some((value) => value === values.all.at(-1))) signals.push("parameters:take the latest value");
  return signals;
}

/** A checked exception that nothing handles speaks against a method, and a handler with no cause speaks for it. */
function exceptionFit({ types, cursor, calls }: BareSituation): (method: MethodDeclaration) => string[] {
  const handlers = [...cursor.hole.catches, ...(cursor.body.method?.throws ?? [])];
  const explained = new Set([...calls.before.all, ...calls.after.all].flatMap((call) => call.method?.throws ?? []));
  const isA = (name: string, type: JavaType): boolean => assignability(types, classType(name), type) === "yes";
  return (method) => {
    const checked = method.throws.filter((name) => !isA(name, UNCHECKED));
    if (checked.length === 0) return [];
    if (!checked.every((name) => handlers.some((handler) => isA(name, classType(handler))))) {
      return [`throws:unhandled while ${cursor.state}`];
    }
    return [
      checked.some((name) => handlers.includes(name) && !explained.has(name)) ? "throws:awaited" : "throws:handled",
    ];
  };
}
