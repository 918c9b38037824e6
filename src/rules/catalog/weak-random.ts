import type { Destinations, Use } from "../../analysis/forward-search.js";
import type { Value } from "../../analysis/values/value.js";
import { loopsAround } from "../../ir/dominance.js";
import { erasure } from "../../platform/java-type.js";
import type { Rule, Verdict } from "../rule.js";
import type { CallSite } from "../site.js";
import { anyNameFits, namesAlong } from "../support/purpose.js";
import { IV_INPUTS, inputOf, KEY_INPUTS, PASSWORD_INPUTS, SALT_INPUTS } from "../support/secret-inputs.js";

const SECRETS = [
  ["key", KEY_INPUTS],
  ["password", PASSWORD_INPUTS],
  ["IV", IV_INPUTS],
  ["salt", SALT_INPUTS],
  ["seed", { "java.security.SecureRandom.<init>": "byte[]", "java.security.SecureRandom.setSeed": "byte[]" }],
] as const;
const GENERATORS = ["Random", "SplittableRandom", "concurrent.ThreadLocalRandom", "random.RandomGenerator"];
const DRAWS = [
  "java.lang.Math.random",
  "java.math.BigInteger.<init>",
  "java.math.BigInteger.probablePrime",
  ...GENERATORS.flatMap((owner) =>
    ["nextBytes", "nextInt", "nextLong", "nextFloat", "nextDouble", "nextGaussian", "ints"].map(
      (name) => `java.util.${owner}.${name}`,
    ),
  ),
];
const SECRET_NAMES =
  / (token|nonce|otp|password|passwd|pwd|passcode|secret|salt|csrf|xsrf|iv|cookie|credential|challenge)s? | (session|api|aes|private|auth|access|encryption|verification|reset) (key|id|code) /;
/** The secrets that are small numbers. */
const CODE_NAMES = / (otp|passcode|(otp|pin|sms|auth|verify|verification|reset) code) $/;
/** As in `tokenRefreshDelay`, which is about a secret and is not one. */
const MEASURE_NAMES = / (delay|jitter|backoff|timeout|interval|ttl|expiry|millis|ms|seconds|index|count|length|size) $/;

export const weakRandom: Rule = {
  id: "weak-random",
  title: "A guessable generator makes a secret",
  level: "warning",
  cwe: 338,
  reason: `The outputs of \`Random\`, \`ThreadLocalRandom\`, \`SplittableRandom\` and \`Math.random\` can be predicted from a
few earlier ones. Use \`SecureRandom\` for anything that must not be guessed.

It is a warning where the value reaches a key, an IV, a salt, a password or a seed, or goes by the name of a
token. It is a note where it may: raw bits, or text that leaves the code we can see. A number within a range
that stays a number, such as a delay or an index, is not reported, unless it is named a one-time code.`,
  bad: `String sessionToken() {
  return Long.toHexString(new Random().nextLong());
}`,
  good: `String sessionToken() {
  return Long.toHexString(new SecureRandom().nextLong());
}`,
  calls: [...new Set(SECRETS.flatMap(([, inputs]) => Object.keys(inputs))), ...DRAWS],
  checkCall: (site) => (site.is(...DRAWS) ? checkDraw(site) : checkSecrets(site)),
};

function checkSecrets(site: CallSite): Verdict[] {
  return SECRETS.flatMap(([secret, inputs]) =>
    site
      .values(inputOf(site, inputs))
      .filter(isGuessable)
      .map(({ trail }) => ({ message: `The ${secret} comes from a generator whose output can be predicted.`, trail })),
  );
}

function checkDraw(site: CallSite): Verdict[] {
  const { call, frame, evaluator } = site;
  const source = call.receiver ?? call.arguments[site.parameterOf("java.util.Random")];
  const generator = source && evaluator.valuesOf(source, call, frame).find(isGuessable);
  if (!generator && site.owner !== "java.lang.Math") return [];
  const destinations = site.destinations("derived", call.target ?? call.arguments[0]);
  // The call that takes it as a secret has a finding of its own.
  const takers = destinations.uses.flatMap((use) => site.callAt(use) ?? []);
  if (takers.some((taker) => checkSecrets(taker).length > 0)) return [];

  const trail = generator?.trail;
  const asText = destinations.uses.filter(({ operand }) =>
    /^(byte|char)\[\]$|^java\.lang\.String/.test(erasure(operand.type)),
  );
  const isRaw =
    call.name === "nextBytes" ||
    site.owner === "java.math.BigInteger" ||
    (call.arguments.length === 0 && /^next(Int|Long)$/.test(call.name));
  const names = namesAlong(destinations).filter((name) => !anyNameFits([name], MEASURE_NAMES));
  const [filled] = call.name === "nextBytes" ? call.arguments : [];
  if (filled?.kind === "variable" && filled.name) names.push(filled.name);
  const namesOfContent = isRaw ? names : namesAlong({ ...destinations, uses: asText });
  const isNamedSecret = anyNameFits(namesOfContent, SECRET_NAMES) || anyNameFits(names, CODE_NAMES);
  if (isNamedSecret && !picksOneObject(site, destinations)) {
    return [
      {
        message: "A value that goes by the name of a secret comes from a generator whose output can be predicted.",
        trail,
      },
    ];
  }
  const isNarrowed = destinations.uses.some(({ at }) => at.op === "compute" && at.operator === "%");
  const mayBeSecret = (isRaw && !isNarrowed) || (asText.length > 0 && destinations.escapes);
  return mayBeSecret
    ? [{ level: "note", message: "This output can be predicted. Use SecureRandom if it is meant to be secret.", trail }]
    : [];
}

/** One draw among servers or stored keys makes no new secret. Many draws among letters or words do. */
function picksOneObject({ body, call }: CallSite, { uses }: Destinations): boolean {
  const picks = ({ at, operand }: Use): boolean =>
    at.op === "load" && at.subscript === operand && at.target.type.kind !== "primitive";
  const joins = ({ at }: Use): boolean => at.op === "call" && at.name === "append";
  return uses.some(picks) && !uses.some(joins) && loopsAround(body, call).length === 0;
}

const isGuessable = ({ kind }: Value): boolean => kind === "guessable";
