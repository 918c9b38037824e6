import { mentions, NameFilter } from "../frontends/java/name-filter.js";
import type { SourceFile } from "../frontends/java/source-file.js";
import type { Body, Call } from "../ir/instructions.js";
import { isCryptoClass, mentionsCrypto } from "../platform/crypto-apis.js";
import { CONSTRUCTOR } from "../platform/declarations.js";
import { simpleName } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import { RULES } from "../rules/all.js";
import type { Rule } from "../rules/rule.js";

/** A name that code must hold for a rule to apply, and the class that the name belongs to. */
interface Trigger {
  readonly name: string;
  readonly owner: string;
}

/** Few other classes have methods of these names, so they count even in a file that never names their class. */
const DISTINCTIVE =
  /^(doFinal|digest|doPhase|updateAAD|next(Bytes|Int|Long|Float|Double|Gaussian)|setEnabledProtocols|createSocket|check\w+Trusted)$/;
/** A comparison matters only near a MAC, and the MAC may be made in another file. */
export const COMPARES = /^(equals|contentEquals)/;
const SPEAKS_OF_MACS = /[a-z\W]Mac(?![a-z])|\bmac(?![a-z])|[hH]mac|HMAC|[sS]ignature/;

/** What follows a name that is a type, a variable or a word of prose, and never follows a call's or a reference's. */
const NO_CALL = /[ \t]*[\w.="]/y;

const RULES_BY_CALL = new Map<string, Rule[]>();
for (const rule of RULES) for (const call of rule.calls ?? []) memoized(RULES_BY_CALL, call, () => []).push(rule);

const TRIGGERS: readonly Trigger[] = [
  ...[...RULES_BY_CALL.keys()].map((call) => {
    const owner = call.slice(0, call.lastIndexOf("."));
    const name = call.slice(owner.length + 1);
    return { owner, name: name === CONSTRUCTOR ? simpleName(owner) : name };
  }),
  // Any class of TLS would do: it makes these count in the files that mention cryptography.
  ...RULES.flatMap(({ bodies }) => bodies?.methods ?? []).map((name) => ({ name, owner: "javax.net.ssl.SSLSession" })),
];
export const LAMBDA_WORDS = RULES.flatMap(({ bodies }) => bodies?.lambdasNear ?? []);
const HASHES = new Map<string, number>();

export function rulesForCall({ method, name }: Pick<Call, "method" | "name">): readonly Rule[] {
  return (method?.owner.origin === "platform" && RULES_BY_CALL.get(`${method.owner.name}.${name}`)) || [];
}

export function rulesForBody({ role, name }: Body): Rule[] {
  return RULES.filter(({ bodies }) =>
    role === "lambda" ? bodies?.lambdasNear : role === "method" && bodies?.methods.includes(name),
  );
}

/** A test of whether a member of the file is worth lowering, from its name and its code. Absent if none can be. */
export function memberFilterFor(file: SourceFile): ((name: string, code: string) => boolean) | undefined {
  const { text } = file;
  const mayHold = (name: string): boolean => file.mayHold(memoized(HASHES, name, () => NameFilter.hashOf(name)));
  const holds = (name: string): boolean => mayHold(name) && mentions(text, name);
  const isCrypto = mentionsCrypto(text);
  const applies = ({ name, owner }: Trigger): boolean => {
    if (COMPARES.test(name)) return SPEAKS_OF_MACS.test(text);
    if (owner === "java.math.BigInteger") return holds("Random");
    return DISTINCTIVE.test(name) || (isCryptoClass(owner) ? isCrypto : holds(simpleName(owner)));
  };
  const held = new Set(TRIGGERS.filter((trigger) => mayHold(trigger.name) && applies(trigger)).map(({ name }) => name));
  const names = [...held].filter((name) => mayCall(text, name));

  const hasLambdas = /->|::/.test(text) && LAMBDA_WORDS.some((word) => text.includes(word));
  if (names.length === 0 && !hasLambdas) return undefined;
  return (member, code) =>
    (hasLambdas && /->|::/.test(code)) || names.some((name) => name === member || mayCall(code, name));
}

function mayCall(code: string, name: string): boolean {
  return mentions(code, name, (_, end) => {
    NO_CALL.lastIndex = end;
    return !NO_CALL.test(code);
  });
}
