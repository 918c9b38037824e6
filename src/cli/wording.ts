const MAX_NAMED = 5;

/** The first few in order, as a list in a sentence. */
export function someOf(names: readonly string[]): string {
  return [...names.toSorted().slice(0, MAX_NAMED), ...(names.length > MAX_NAMED ? ["…"] : [])].join(", ");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export const binariesLeftOut = (count: number): string =>
  `${counted(count, "binary", "binaries")} among the source (name one to read it, or pass --binaries)`;
