import { useLayoutEffect, useRef } from 'react'
import { sameData } from '../streaming/sameData'

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
}

/** `next`, with every part that equals the same part of `previous` replaced by that part. */
function reuse<T>(previous: unknown, next: T): T {
  if (sameData(previous, next)) return previous as T
  if (Array.isArray(previous) && Array.isArray(next))
    return next.map((item, index) => reuse(previous[index], item)) as T
  if (!isPlain(previous) || !isPlain(next)) return next
  return Object.fromEntries(Object.entries(next).map(([key, item]) => [key, reuse(previous[key], item)])) as T
}

/** Keeps the identity of whatever is equal by value from one render to the next, so inline literals rebuild nothing. */
export function useStable<T>(value: T): T {
  const committed = useRef(value)
  // eslint-disable-next-line react-hooks/refs -- It only chooses between equal values.
  const stable = reuse(committed.current, value)
  useLayoutEffect(() => {
    committed.current = stable
  })
  return stable
}
