/**
 * A uniform, `{ value }`, and a ref, `{ current }`, are not plain data. They are mutated, so no copy can replace one.
 */
function isPlain(value: unknown): value is Record<PropertyKey, unknown> {
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return false
  return !('value' in value || 'current' in value) || Object.keys(value).length > 1
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)
}

/** Compares plain objects, arrays, typed arrays and URLs by value, and everything else by identity. It skips `ignored` keys. */
export function sameData(a: unknown, b: unknown, ignored?: readonly PropertyKey[]): boolean {
  if (Object.is(a, b)) return true
  if (a instanceof URL && b instanceof URL) return a.href === b.href
  if (isList(a) && isList(b)) {
    if (a.constructor !== b.constructor || a.length !== b.length) return false
    for (let index = 0; index < a.length; index++)
      if (a[index] !== b[index] && !sameData(a[index], b[index], ignored)) return false
    return true
  }
  if (!isPlain(a) || !isPlain(b)) return false
  return Reflect.ownKeys({ ...a, ...b }).every((key) => ignored?.includes(key) || sameData(a[key], b[key], ignored))
}

/** Returns `next`, but keeps the identity of every part of `previous` that has not changed (structural sharing). */
export function reuse<T>(previous: unknown, next: T): T {
  if (sameData(previous, next)) return previous as T
  if (Array.isArray(previous) && Array.isArray(next))
    return next.map((item, index) => reuse(previous[index], item)) as T
  if (!isPlain(previous) || !isPlain(next)) return next
  return Object.fromEntries(Object.entries(next).map(([key, item]) => [key, reuse(previous[key], item)])) as T
}
