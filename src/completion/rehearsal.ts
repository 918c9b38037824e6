import { RULES } from "../rules/all.js";

const PACKAGES = `java.io java.net java.nio java.nio.charset java.security java.security.spec java.util javax.crypto
  javax.crypto.spec javax.net.ssl`.split(/\s+/);
const IMPORTS = PACKAGES.map((name) => `import ${name}.*;\n`).join("");
const CALL = /(?<=\.)\w+\(/g;

/** Half-typed buffers to practise on: each rule's examples, cut after each dot of a call. */
export function* rehearsals(): Generator<{ text: string; offset: number }> {
  for (const { good, bad } of RULES) {
    const whole = `${IMPORTS}class Rehearsal {\n${good}\n}\nclass Other {\n${bad}\n}`;
    for (const { index: offset } of whole.matchAll(CALL)) {
      yield { text: whole.slice(0, offset) + whole.slice(whole.indexOf("\n", offset)), offset };
    }
  }
}
