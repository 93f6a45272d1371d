const MOST_CACHED = 500;

/** Looks a text up in a cache of bounded size. */
export function cached<T>(cache: Map<string, T>, text: string, build: (text: string) => T): T {
  let value = cache.get(text);
  if (value === undefined) {
    if (cache.size === MOST_CACHED) cache.clear();
    value = build(text);
    cache.set(text, value);
  }
  return value;
}
