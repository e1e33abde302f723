import { useLayoutEffect, useRef } from 'react'
import { reuse } from '../core/sameData'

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
