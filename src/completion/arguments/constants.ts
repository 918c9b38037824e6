import { mentionsOf, nearestMatches } from "../../frontends/java/file-search.js";
import { type Advice, adviceFor } from "../../platform/advice.js";
import { standardName } from "../../platform/algorithms.js";
import { erasure, simpleName } from "../../platform/java-type.js";
import { isAuthenticated, isBlockCipher, parseTransformation, takesIv } from "../../platform/transformations.js";
import { anyNameFits } from "../../rules/support/purpose.js";
import { type Code, className, java, numberCode } from "../writing/code.js";
import type { Option, Slot } from "./slot.js";
import type { Surroundings } from "./surroundings.js";

export const ADVISED = "<advised constant>";
const MAX_OTHER_FILES = 20;
const KEY_PROPERTIES = "android.security.keystore.KeyProperties";

const member = (owner: string, name: string): Option => ({
  token: `${simpleName(owner)}.${name}`,
  code: java`${className(owner)}.${name}`,
});
const plain = (text: string): Option => ({ token: text, code: [text] });
const purposes = (first: string, second: string): Option => ({
  token: `KeyProperties.PURPOSE_${first}`,
  code: java`${className(KEY_PROPERTIES)}.PURPOSE_${first} | ${className(KEY_PROPERTIES)}.PURPOSE_${second}`,
});

/** Constants that are a matter of purpose, and not of security. The model chooses among them. */
const CHOICES: Readonly<Record<string, readonly Option[]>> = {
  "Cipher.init#0 int": ["ENCRYPT", "DECRYPT", "WRAP", "UNWRAP"].map((mode) =>
    member("javax.crypto.Cipher", `${mode}_MODE`),
  ),
  "Cipher.unwrap#2 int": ["SECRET", "PRIVATE", "PUBLIC"].map((kind) => member("javax.crypto.Cipher", `${kind}_KEY`)),
  "Builder.<init>#1 int": [purposes("ENCRYPT", "DECRYPT"), purposes("SIGN", "VERIFY")],
};
/** Where null is a documented way to ask for the default, or for nothing. */
const NULLABLE =
  /^(KeyStore\.(load#0|getKey#1|getEntry#1|setEntry#2|setKeyEntry#2)|SSLContext\.init|KeyManagerFactory\.init#1|TrustAnchor\.<init>#1|X509\w*KeyManager\.\w+#[12])/;

export function constantOptions(slot: Slot, surroundings: Surroundings): Option[] {
  const [advised, ...alternatives] = [...ownTransformations(slot, surroundings), ...adviceFor(slot.key, surroundings)]
    .filter(({ value }, index, all) => all.findIndex((other) => other.value === value) === index)
    .map(({ value, why }): Option => ({ token: ADVISED, code: codeOf(value), why }));
  if (advised) return [{ ...advised, alternatives }];
  if (Object.hasOwn(CHOICES, slot.key)) return [...(CHOICES[slot.key] ?? [])];
  if (erasure(slot.type) === "boolean") return [plain("true"), plain("false")];
  if (erasure(slot.type) === "int") return /^off|Offset$/.test(slot.name) ? [plain("0")] : [];
  // Several overloads of `init` take one object, so a bare null would not compile.
  if (slot.key === "TrustManagerFactory.init#0 KeyStore")
    return [{ token: "<null>", code: java`(${className("java.security.KeyStore")}) null` }];
  // Without its password, a key store that is read from a stream is not checked for tampering.
  const isEmptyStore = slot.key === "KeyStore.load#1 char[]" && slot.earlier[0]?.token === "<null>";
  return NULLABLE.test(slot.key) || isEmptyStore ? [{ token: "<null>", code: ["null"] }] : [];
}

function codeOf(value: Advice["value"]): Code {
  if (typeof value === "string") return [JSON.stringify(value)];
  if (typeof value === "number") return [numberCode(value)];
  return "owner" in value
    ? java`${className(value.owner)}.${value.member}`
    : [`new String[] {${value.map((name) => JSON.stringify(name)).join(", ")}}`];
}

/** Decryption has to match the project's encryption. One that the rules warn of is dropped when it is vetted. */
function ownTransformations(slot: Slot, surroundings: Surroundings): Advice[] {
  const { cursor, sources } = surroundings.situation;
  if (
    slot.key !== "Cipher.getInstance#0 String" ||
    !anyNameFits([cursor.body.name], / (decrypt\w*|decipher|decode|open|unseal|unwrap) /)
  )
    return [];
  const { key } = surroundings;
  const others = sources.filesMentioning("ENCRYPT_MODE").filter((file) => file !== cursor.file);
  const nearest = nearestMatches(others, cursor.file, mentionsOf("ENCRYPT_MODE"), MAX_OTHER_FILES);
  const texts = [cursor.text, ...nearest.map(({ text }) => text)];
  return texts
    .flatMap((text) => Array.from(text.matchAll(/"([\w-]+\/\w+\/[\w-]+|ChaCha20-Poly1305)"/g), ([, name = ""]) => name))
    .filter((name) => {
      const transformation = parseTransformation(name);
      const isSound =
        isAuthenticated(transformation) ||
        /OAEP/i.test(name) ||
        (isBlockCipher(transformation) && takesIv(transformation));
      return (
        standardName(name) &&
        isSound &&
        (transformation.algorithm === "RSA") === (key === "RSA" || key === "asymmetric")
      );
    })
    .map((value) => ({ value, why: "it is what this project encrypts with" }));
}
