import type { Body } from "../../ir/instructions.js";
import { erasure, simpleName } from "../../platform/java-type.js";
import type { Remedy, Rule, Verdict } from "../rule.js";
import type { CallSite } from "../site.js";
import { anyNameFits, namesAlong } from "../support/purpose.js";

const BROKEN: Readonly<Record<string, RegExp>> = {
  MessageDigest: /^(MD[245]|SHA-?1?)$/i,
  Signature: /^(MD[245]|SHA-?1?)(?:with|\/)/i,
  Mac: /^Hmac[-/]?(MD[245])$/i,
};
const CHECKSUM_NAMES =
  / (checksums?|check sum|crc|etag|e tag|cache|cached|bucket|shard|dedup\w*|gravatar|avatar|identicon|colou?r|thumbnail|content md|md sum|file name|filename|uuid|web socket) /;
const SECRET_NAMES =
  / (password|passwd|pwd|pass|passphrase|secret|credentials?|token|sign|signature|auth|authenti\w+|authori[sz]\w+|hmac|salt|pin|session|nonce|cert\w*|verif\w+|trust\w*) /;
const ID_NAMES = / (id|identifier) $/;
const FILE_TYPES = /^java\.(io\.(File|(File)?InputStream)|nio\.file\.Path)$/;
const NUMBER_TYPES = /^(int|long|short|float|double)$/;

export const brokenHash: Rule = {
  id: "broken-hash",
  title: "A hash function is broken",
  level: "warning",
  cwe: 328,
  reason: `Collisions can be made for MD2, MD4, MD5 and SHA-1, so they cannot vouch for data, and they are far too
quick for passwords. Use SHA-256. This covers digests, signatures and MACs. \`HmacSHA1\` is not reported: it
is not broken, and one-time passwords require it.

A digest is a note where the names around it say that it is a checksum, a cache key, an id or a label, or where
its method turns a file into a digest, or a digest into a number. It stays a warning if any name speaks of a
secret or of trust.`,
  bad: `byte[] digestToSign(byte[] contract) throws Exception {
  return MessageDigest.getInstance("SHA-1").digest(contract);
}`,
  good: `byte[] digestToSign(byte[] contract) throws Exception {
  return MessageDigest.getInstance("SHA-256").digest(contract);
}`,
  calls: [
    "java.security.MessageDigest.getInstance",
    "java.security.Signature.getInstance",
    "javax.crypto.Mac.getInstance",
  ],
  checkCall(site) {
    const pattern = BROKEN[simpleName(site.owner)];
    return site.values(0).flatMap(({ exact, prefix = "", trail }): Verdict[] => {
      const algorithm = typeof exact === "string" ? exact.trim() : `${prefix}…`;
      const hash = pattern?.exec(algorithm)?.[1];
      if (!hash) return [];
      const name = /^SHA/i.test(hash) ? "SHA-1" : hash.toUpperCase();
      const isDigest = site.owner.endsWith("MessageDigest");
      if (isDigest && isChecksum(site))
        return [{ level: "note", message: `${name} catches accidents here, but not tampering.`, trail }];
      const becomes = isDigest ? "SHA-256" : algorithm.replace(new RegExp(`[-/]?${hash}`), "SHA256");
      const remedy: Remedy = { title: "Use SHA-256", breaksStoredData: true, argument: 0, becomes };
      return [{ message: `${name} is broken. Use SHA-256.`, trail, remedy }];
    });
  },
};

function isChecksum(site: CallSite): boolean {
  const { body } = site;
  const calls = site.laterCalls();
  const digests = calls.filter(({ call }) => call.name === "digest");
  const names = [
    body.name,
    simpleName(body.owner.name),
    ...body.parameters.flatMap(({ name }) => name ?? []),
    ...namesAlong(site.destinations("same")),
    ...digests.flatMap((digest) => namesAlong(digest.destinations("derived"))),
  ];
  const isLabel =
    anyNameFits(names, CHECKSUM_NAMES) || anyNameFits([body.name], ID_NAMES) || sumsUpItsInput(body, digests);
  return isLabel && !anyNameFits([...names, ...calls.flatMap(namesOfInput)], SECRET_NAMES);
}

/** Whether the method only returns the digest of a file, or a number that it makes of a digest. */
function sumsUpItsInput(body: Body, digests: readonly CallSite[]): boolean {
  const [only, ...others] = body.parameters;
  const takesFile = only !== undefined && others.length === 0 && FILE_TYPES.test(erasure(only.type));
  const result = erasure(body.returns);
  const isOwn = digests.length > 0 && digests.every((digest) => digest.body === body);
  return isOwn && (NUMBER_TYPES.test(result) || (takesFile && result !== "void" && result !== "boolean"));
}

/** The variables that are hashed, as in `update(password.getBytes())`. */
function namesOfInput(site: CallSite): string[] {
  const [input] = site.call.arguments;
  const texts = site.originsOf(input).map(({ at }) => (at.op === "call" ? at.receiver : undefined));
  return [input, ...texts].flatMap((operand) => (operand?.kind === "variable" && operand.name) || []);
}
