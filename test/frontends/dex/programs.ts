// Programs in Java, as the members of a class `A`, each with the smali that a dexer could make of it.
// In the smali, a class is named without its package, and extends `Object`.
import { types } from "../../support/front-ends.js";
import { CLOSURE_PROGRAMS } from "./programs/closures.js";
import { DESUGARED_PROGRAMS } from "./programs/desugared.js";
import { PLAIN_PROGRAMS } from "./programs/plain.js";

export const PROGRAMS = { ...PLAIN_PROGRAMS, ...CLOSURE_PROGRAMS, ...DESUGARED_PROGRAMS };

const PACKAGES =
  "java.lang java.io java.security java.security.spec java.util.function javax.crypto javax.crypto.spec javax.net.ssl".split(
    " ",
  );

/** The smali of these programs in full, each in the package of its name. */
export function smaliOf(names = Object.keys(PROGRAMS)) {
  const inFull = (name) =>
    PROGRAMS[name].smali
      .replace(/^\s*\.class .*/gm, "$&\n.super LObject;")
      .replace(/(?<![a-z/$])L([A-Zb][\w$-]*);/g, (_, simple) => {
        const home = PACKAGES.find((candidate) => types.platform.findClass(`${candidate}.${simple}`)) ?? name;
        return `L${home.replaceAll(".", "/")}/${simple};`;
      });
  return names.map(inFull).join("\n");
}
