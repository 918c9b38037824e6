import type { CallSite } from "../../analysis/call-graph.js";
import { isOnCryptoClass, platformMethodOf } from "../../analysis/library-calls.js";
import type { Judge } from "../../checking/judge.js";
import { BinaryClass } from "../../frontends/bytecode/binary-class.js";
import type { BinaryProgram } from "../../frontends/bytecode/binary-program.js";
import { DefUse } from "../../ir/def-use.js";
import type { Example } from "../../models/context.js";
import { isCryptoClass } from "../../platform/crypto-apis.js";
import type { ClassDeclaration, MethodDeclaration } from "../../platform/declarations.js";
import { signatureOf } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import { representationsOf, sliceOfCall } from "../../representations/representations.js";
import type { Site } from "../../representations/site.js";
import { maskedExample } from "./masked-example.js";
import { weaknessesOf } from "./weakness.js";

interface CompiledCall extends CallSite {
  readonly method: MethodDeclaration;
}

/** What the crypto calls of one class give. */
export interface ClassRecords {
  readonly owner: BinaryClass;
  readonly sites: Site[];
  readonly examples: Example[];
  /** How many of its methods have a call that could not be analysed. */
  readonly failed: number;
}

/** Lowers only the methods that name a crypto class, and those that their slices or the rules enter. */
export function* recordsOf(
  program: BinaryProgram,
  judgeOf: (owner: ClassDeclaration) => Judge,
  includes: (className: string) => boolean,
): Generator<ClassRecords> {
  const callsOnLine = new Map<string, number>();
  const placeOf = ({ body, call }: CallSite): Pick<Site, "file" | "line" | "column"> => {
    const { path: file, line } = body.locate(call.position);
    const column = (callsOnLine.get(`${line} ${file}`) ?? 0) + 1;
    callsOnLine.set(`${line} ${file}`, column);
    return { file, line, column };
  };

  for (const [owner, calls] of cryptoCallsByClass(program, includes)) {
    const index = program.seenFrom(owner);
    const judge = judgeOf(owner);
    const warnings = new Map(
      calls.flatMap((found) => orNothing(() => [[found, judge.suspicionsOf(found.body, found.call)] as const])),
    );
    const weaknessOf = weaknessesOf(warnings);
    const records = [...warnings.keys()].flatMap((found) =>
      orNothing(() => {
        const { body, call, method } = found;
        const shared = { ...placeOf(found), ...weaknessOf(found) };
        const slice = sliceOfCall(index, body, call);
        const site = { ...shared, label: signatureOf(method), ...representationsOf(index, body, call, slice) };
        const example = maskedExample(program.types, found, slice);
        return [{ found, site, examples: example ? [{ ...example, ...shared }] : [] }];
      }),
    );
    const done = new Set(records.map(({ found }) => found));
    yield {
      owner,
      sites: records.map(({ site }) => site),
      examples: records.flatMap(({ examples }) => examples),
      failed: new Set(calls.flatMap((found) => (done.has(found) ? [] : [found.body]))).size,
    };
  }
}

/** A failure stays with its call. */
function orNothing<Item>(analyse: () => Item[]): Item[] {
  try {
    return analyse();
  } catch {
    return [];
  }
}

function cryptoCallsByClass(
  program: BinaryProgram,
  includes: (className: string) => boolean,
): Map<BinaryClass, CompiledCall[]> {
  const byClass = new Map<BinaryClass, CompiledCall[]>();
  for (const body of program.bodiesCalling(isCryptoClass, ({ name }) => includes(name), isCryptoClass)) {
    const { owner } = body;
    if (!(owner instanceof BinaryClass && includes(owner.name))) continue;
    for (const call of DefUse.of(body).calls) {
      const method = platformMethodOf(call);
      if (!method) continue;
      // Without the types of locals, a receiver may be known as the program's own subclass of the type it was called as.
      if (isOnCryptoClass(program.types, call, method) || (call.isVirtual && isCryptoClass(method.owner.name)))
        memoized(byClass, owner, () => []).push({ body, call, method });
    }
  }
  return byClass;
}
