import { hopsOf } from "../../analysis/values/trail.js";
import { erasure } from "../../platform/java-type.js";
import type { Remedy, Rule } from "../rule.js";
import type { CallSite } from "../site.js";
import { CIPHER_FACTORY, CIPHER_INIT, directionOf, transformationsOf } from "../support/ciphers.js";

const PUBLIC = /(PublicKey|Certificate)$/;
const PRIVATE = /Private(Crt)?Key$/;

const USE_OAEP: Remedy = {
  title: "Use OAEP padding",
  breaksStoredData: true,
  argument: 0,
  becomes: "RSA/ECB/OAEPWithSHA-256AndMGF1Padding",
};

export const rsaWithoutOaep: Rule = {
  id: "rsa-without-oaep",
  title: "RSA encrypts without OAEP",
  level: "warning",
  cwe: 780,
  reason: `PKCS #1 v1.5 padding, which is also what bare \`RSA\` means, lets someone who sees whether decryption fails
recover the plaintext. With no padding, equal messages encrypt alike and small ones can be solved for. Use
\`RSA/ECB/OAEPWithSHA-256AndMGF1Padding\`.

A cipher that only decrypts with a public key, or encrypts with a private one, works on signatures, and is not reported.`,
  bad: `Cipher cipher() throws Exception {
  return Cipher.getInstance("RSA/ECB/PKCS1Padding");
}`,
  good: `Cipher cipher() throws Exception {
  return Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
}`,
  calls: [CIPHER_FACTORY],
  checkCall: (site) =>
    transformationsOf(site)
      .filter(({ algorithm, padding, isWhole }) => isWhole && algorithm === "RSA" && !padding?.startsWith("OAEP"))
      .filter(() => !isForSignatures(site))
      .map(({ trail }) => ({
        message: "RSA without OAEP padding can be made to reveal the plaintext.",
        trail,
        remedy: USE_OAEP,
      })),
};

function isForSignatures(site: CallSite): boolean {
  const inits = site.laterCalls().filter((later) => later.is(CIPHER_INIT));
  return inits.length > 0 && inits.every(isReversed);
}

/** Every type on the key's way counts, since a conditional has the type of only one of its arms. */
function isReversed(init: CallSite): boolean {
  const hops = init.originsOf(init.call.arguments[1]).flatMap(hopsOf);
  const types = hops.flatMap(({ variable }) => (variable ? erasure(variable.type) : []));
  const isPublic = types.some((type) => PUBLIC.test(type));
  const isPrivate = types.some((type) => PRIVATE.test(type));
  return isPublic !== isPrivate && directionOf(init) === (isPublic ? "decrypts" : "encrypts");
}
