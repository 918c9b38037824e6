import { standardName } from "../../platform/algorithms.js";
import { isAuthenticated, isInJdk } from "../../platform/transformations.js";
import type { Remedy, Rule, Verdict } from "../rule.js";
import { CIPHER_FACTORY, transformationsOf } from "../support/ciphers.js";

export const unavailableTransformation: Rule = {
  id: "unavailable-transformation",
  title: "The platform has no such transformation",
  level: "error",
  cwe: 758,
  reason: `\`Cipher.getInstance\` throws for a name that no installed provider offers. The JDK has no \`PKCS7Padding\` (its
\`PKCS5Padding\` is the same thing), no \`RSA/NONE/…\`, and no padding for GCM or CTR.

On Android, with a provider named in the call, or in a project that installs one, only names that no
provider takes are reported: those of two parts, and authenticated modes with padding.`,
  bad: `Cipher cipher() throws Exception {
  return Cipher.getInstance("AES/GCM/PKCS5Padding");
}`,
  good: `Cipher cipher() throws Exception {
  return Cipher.getInstance("AES/GCM/NoPadding");
}`,
  calls: [CIPHER_FACTORY],
  checkCall(site) {
    const platform = site.project.platform();
    // Among several values, one that names no cipher at all is more likely sorted out before the call.
    const isOnlyValue = site.values(0).length === 1;
    const hasOnlyJdk = platform === "jdk" && !site.project.bringsProvider() && site.call.arguments.length === 1;
    return transformationsOf(site)
      .filter(({ isWhole, algorithm }) => isWhole && (isOnlyValue || standardName(algorithm)))
      .flatMap((name): Verdict[] => {
        const { algorithm, mode, padding, trail } = name;
        if (mode !== undefined && padding === undefined)
          return [{ message: "A transformation has one part or three, so this throws.", trail }];
        if (isAuthenticated(name) && padding?.startsWith("PKCS")) {
          const remedy = algorithm === "AES" && mode === "GCM" ? respelledAs("AES/GCM/NoPadding") : undefined;
          return [{ message: "An authenticated mode takes no padding, so this throws.", trail, remedy }];
        }
        if (!hasOnlyJdk || isInJdk(name)) return [];
        const remedy =
          algorithm === "AES" && mode === "CBC" && padding === "PKCS7PADDING"
            ? respelledAs("AES/CBC/PKCS5Padding")
            : undefined;
        return [
          {
            message: "The JDK has no such transformation, and the project installs no provider, so this throws.",
            trail,
            remedy,
          },
        ];
      });
  },
};

const respelledAs = (becomes: string): Remedy => ({ title: `Use ${becomes}`, argument: 0, becomes });
