const BITS_PER_CHARACTER = 0.5;
const MIN_BITS = 512;

/**
 * A Bloom filter of the identifiers in a file. It finds the files that may use a name without parsing any,
 * in a sixteenth of a byte for each character.
 */
export class NameFilter {
  readonly #words: Int32Array;
  /** A hash of all the identifiers in their order. */
  readonly digest: number;

  constructor(text: string) {
    const bits = 2 ** Math.ceil(Math.log2(Math.max(MIN_BITS, text.length * BITS_PER_CHARACTER)));
    this.#words = new Int32Array(bits / 32);
    let hash = 0;
    let digest = 0;
    for (let index = 0; index <= text.length; index++) {
      // Reading past the end would give NaN, and make every code a float.
      const code = index < text.length ? text.charCodeAt(index) : 0;
      if (isIdentifierPart(code)) {
        hash = extendHash(hash, code);
      } else if (hash !== 0) {
        this.#add(hash);
        this.#add(rehash(hash));
        digest = extendHash(digest, hash);
        hash = 0;
      }
    }
    this.digest = digest;
  }

  static hashOf(name: string): number {
    let hash = 0;
    for (let index = 0; index < name.length; index++) hash = extendHash(hash, name.charCodeAt(index));
    return hash;
  }

  mayHold(hash: number): boolean {
    return this.#has(hash) && this.#has(rehash(hash));
  }

  #add(hash: number): void {
    const slot = (hash >>> 5) & (this.#words.length - 1);
    this.#words[slot] = (this.#words[slot] ?? 0) | (1 << hash);
  }

  #has(hash: number): boolean {
    return ((this.#words[(hash >>> 5) & (this.#words.length - 1)] ?? 0) & (1 << hash)) !== 0;
  }
}

const extendHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193) ^ (hash >>> 15);
const rehash = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 7;

const IN_IDENTIFIER = Uint8Array.from({ length: 0x80 }, (_, code) => Number(/[\w$]/.test(String.fromCharCode(code))));

const isIdentifierPart = (code: number): boolean => code > 0x7f || IN_IDENTIFIER[code] === 1;

/** Whether the text holds `name` as a whole identifier, at a place that `follows` accepts if it is given. */
export function mentions(text: string, name: string, follows?: (start: number, end: number) => boolean): boolean {
  if (name === "") return false;
  for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + 1)) {
    const end = start + name.length;
    const isWhole =
      (start === 0 || !isIdentifierPart(text.charCodeAt(start - 1))) &&
      (end === text.length || !isIdentifierPart(text.charCodeAt(end)));
    if (isWhole && (follows?.(start, end) ?? true)) return true;
  }
  return false;
}
