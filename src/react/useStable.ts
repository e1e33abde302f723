import { useLayoutEffect, useRef } from 'react'
import { reuse } from '../core/sameData'

/** Keeps the identity of values that are deeply equal between renders, so that inline literals rebuild nothing. */
export function useStable<T>(value: T): T {
  const committed = useRef(value)
  // eslint-disable-next-line react-hooks/refs -- It only chooses between equal values.
  const stable = reuse(committed.current, value)
  useLayoutEffect(() => {
    committed.current = stable
  })
  return stable
}
