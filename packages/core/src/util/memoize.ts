/** Computes once for each key. With a `WeakMap` as the store, a result lives only as long as its key. */
export function memoize<K, V>(
  compute: (key: K) => V,
  store: { get(key: K): { value: V } | undefined; set(key: K, entry: { value: V }): unknown } = new Map(),
): (key: K) => V {
  return (key) => {
    let known = store.get(key);
    if (!known) store.set(key, (known = { value: compute(key) }));
    return known.value;
  };
}
