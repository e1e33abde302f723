/** Calls `create` once for each object, and keeps the result for as long as that object lives. */
export function memoize<Key extends object, Value>(create: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => {
    if (!known.has(key)) known.set(key, create(key))
    return known.get(key)!
  }
}
