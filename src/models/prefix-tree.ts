/** The prefixes of one length. */
export interface Level {
  /** The last token of each. */
  readonly tokens: readonly number[];
  /** Where each stands, less its last token, in the level before. */
  readonly parents: readonly number[];
}

export interface PrefixTree {
  readonly levels: readonly Level[];
  /** For each path, the numbers of its prefixes, shortest first. Prefixes are numbered level by level. */
  readonly prefixes: readonly (readonly number[])[];
}

/**
 * Paths are short and repeat. An LSTM that runs over their distinct prefixes pads nothing and repeats nothing.
 * `starts` gives each path its parent in the first level.
 */
export function prefixTree(
  paths: readonly (readonly number[])[],
  tokenCount: number,
  starts: readonly number[] = [],
): PrefixTree {
  const levels: Level[] = [];
  const walks = paths.map((path, index) => ({ path, place: starts[index] ?? 0, prefixes: [] as number[] }));
  let levelStart = 0;
  for (let active = walks; active.length > 0; active = active.filter(({ path }) => path.length > levels.length)) {
    const tokens: number[] = [];
    const parents: number[] = [];
    const places = new Map<number, number>();
    for (const walk of active) {
      const token = walk.path[levels.length] as number;
      const key = walk.place * tokenCount + token;
      if (!places.has(key)) {
        places.set(key, tokens.length);
        tokens.push(token);
        parents.push(walk.place);
      }
      walk.place = places.get(key) as number;
      walk.prefixes.push(levelStart + walk.place);
    }
    levels.push({ tokens, parents });
    levelStart += tokens.length;
  }
  return { levels, prefixes: walks.map(({ prefixes }) => prefixes) };
}
