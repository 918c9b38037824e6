import { NEARBY_LIMITS } from "../../analysis/budget.js";
import { DependenceGraph } from "../../analysis/dependence-graph.js";
import { ValueFlow } from "../../analysis/value-flow.js";
import { Evaluator } from "../../analysis/values/evaluator.js";
import { wordsOf } from "../../analysis/words.js";
import type { Call, Operand } from "../../ir/instructions.js";
import type { KeyFamily, Needs } from "../../platform/advice.js";
import { standardName } from "../../platform/algorithms.js";
import { assignability } from "../../platform/conversions.js";
import { classType, erasure, type JavaType, simpleName } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import type { Target } from "../../platform/target.js";
import { CallSite, type ProjectFacts } from "../../rules/site.js";
import { algorithmsOfReceiver } from "../../rules/support/ciphers.js";
import type { Situation } from "../situation.js";

const MAX_NODES = 40;
const KEY_TYPES = [
  "java.security.Key",
  "java.security.KeyPair",
  "java.security.cert.Certificate",
  "java.security.spec.KeySpec",
];
/** How a family shows in the name of a type or an algorithm, or among the words of a name. */
const FAMILIES: readonly (readonly [KeyFamily, RegExp])[] = [
  ["Ed25519", /EdEC|Ed25519|EdDSA/i],
  ["X25519", /XEC|X25519|\bXDH/i],
  ["RSA", /RSA|\brsa\b/],
  ["EC", /\bEC|secp\d|withECDSA|\bec(dsa|dh|c)?\b/],
  ["DSA", /\bDSA|\bdsa\b/],
  ["ChaCha20", /ChaCha/i],
  ["AES", /\bAES|SecretKey\b|\baes\b/],
];

/** What the code around a call asks of its arguments. Each answer is worked out when it is first needed. */
export class Surroundings implements Needs {
  readonly target: Target;
  readonly #answers = new Map<string, unknown>();

  /** `receiver` is the object that the call, or the call around the cursor, is made on. */
  constructor(
    readonly situation: Situation,
    private readonly receiver: Operand | undefined,
  ) {
    this.target = situation.target;
  }

  get subject(): string | undefined {
    return this.receiver && erasure(this.receiver.type);
  }

  /** The call that is being written, as the rules would see it. */
  get site(): CallSite {
    return this.#once("site", () => {
      const { sources, cursor, target } = this.situation;
      const flow = new ValueFlow(sources, NEARBY_LIMITS);
      const call: Call = {
        ...cursor.hole,
        op: "call",
        name: "",
        method: undefined,
        receiver: this.receiver,
        isVirtual: true,
      };
      const project: ProjectFacts = {
        platform: () => target.platform,
        bringsProvider: () => false,
        fileMentions: () => false,
      };
      return new CallSite(new Evaluator(flow), flow.frames.start(cursor.body), project, call);
    });
  }

  get algorithm(): string | undefined {
    return this.#once("algorithm", () => {
      const [name, ...others] = new Set(this.receiver ? algorithmsOfReceiver(this.site) : []);
      return name !== undefined && others.length === 0 && standardName(name) ? name : undefined;
    });
  }

  get given(): readonly string[] {
    return this.#once("given", () => this.#namesBehind(this.receiver ? [this.receiver] : []));
  }

  get key(): Needs["key"] {
    return this.#once("key", () => {
      const { cursor, use, calls } = this.situation;
      const familyIn = (texts: readonly string[]): KeyFamily | undefined =>
        texts.map((text) => FAMILIES.find(([, pattern]) => pattern.test(text))?.[0]).find(Boolean);
      const types = [...this.#keys.map(({ type }) => type), ...use.expected, cursor.body.returns].map((type) =>
        simpleName(erasure(type)),
      );
      const earlier = calls.before.crypto.flatMap((call) =>
        call.arguments.flatMap((value) => (value.kind === "literal" && standardName(`${value.value}`)) || []),
      );
      const names = [
        use.name,
        ...this.#keys.map(({ name }) => name),
        cursor.body.name,
        simpleName(cursor.body.owner.name),
      ];
      const typed = familyIn(types);
      // A `SecretKey` may be for any cipher, so its history comes before its type.
      const known = (typed !== "AES" && typed) || familyIn(this.#namesBehindKeys) || typed || familyIn(earlier);
      const named = familyIn(
        names.flatMap((name) => [name?.match(/(ed|x)25519/i)?.[0] ?? "", wordsOf(name).join(" ")]),
      );
      const isPair = types.some((type) => /^(PublicKey|PrivateKey|KeyPair|(X509)?Certificate)$/.test(type));
      return known ?? (isPair && (!named || named === "AES") ? "asymmetric" : named);
    });
  }

  get usesKeystore(): boolean {
    const { text } = this.situation.cursor;
    return this.#keys.length > 0 ? this.keyIsInKeystore : /AndroidKeyStore|android\.security\.keystore/.test(text);
  }

  get keyIsInKeystore(): boolean {
    return this.situation.cursor.text.includes("AndroidKeyStore") && this.#namesBehindKeys.includes("AndroidKeyStore");
  }

  get #keys(): Situation["values"]["all"] {
    const { values, types } = this.situation;
    const isKey = (type: JavaType): boolean =>
      KEY_TYPES.some((name) => assignability(types, type, classType(name)) === "yes" && type.kind === "class");
    return this.#once("keys", () => values.all.filter(({ type }) => isKey(type)).reverse());
  }

  get #namesBehindKeys(): string[] {
    return this.#once("behind keys", () => this.#namesBehind(this.#keys.slice(0, 2)));
  }

  /** The standard names in the history of these values, nearest first. */
  #namesBehind(operands: readonly Operand[]): string[] {
    const { flow, frame } = this.site;
    const graph = new DependenceGraph(
      flow,
      frame,
      this.situation.cursor.hole,
      operands.map((operand) => ({ role: "value", operand })),
    );
    const nodes = new Set([graph.root]);
    for (const node of nodes) {
      if (nodes.size > MAX_NODES) break;
      for (const source of graph.inflowsOf(node).flatMap(({ sources }) => sources)) nodes.add(source);
    }
    return [...nodes].flatMap(({ token }) => /^"(.*)"$/.exec(token)?.[1] ?? []);
  }

  #once<Answer>(question: string, answer: () => Answer): Answer {
    return memoized(this.#answers, question, answer) as Answer;
  }
}
