/** Puts off work that most runs never need, such as compiling a large pattern, until its first use. */
export function lazily<T>(create: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: create() }).value;
}
