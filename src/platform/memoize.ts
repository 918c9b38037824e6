interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The cache's value for the key, which is computed and stored if there is none yet. */
export function memoized<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** For `cache.get(key) ?? stored(cache, key, …)`, which on the hottest paths spares `memoized` its closure. */
export function stored<Key, Value>(cache: Cache<Key, Value>, key: Key, value: Value): Value {
  cache.set(key, value);
  return value;
}

/**
 * An object that keeps what is derived from it. In a long-lived `WeakMap` those values would outlast every quick
 * collection, and so would all that they point to.
 */
export interface Memoizing {
  readonly memo: Map<unknown, unknown>;
}

/** What the function gives for the owner, worked out once. The function itself is the key. */
export function derived<Owner extends Memoizing, Value extends object | boolean>(
  owner: Owner,
  derive: (owner: Owner) => Value,
): Value {
  return (owner.memo.get(derive) ?? stored(owner.memo, derive, derive(owner))) as Value;
}
