import type { Range } from '../description/basicTypes'
import { memoize } from '../memoize'

/** Returns the lowest and the highest sample, ignoring NaN. */
export function extremes(data: ArrayLike<number>): Range {
  let [lowest, highest] = [Infinity, -Infinity]
  for (let index = 0; index < data.length; index++) {
    if (data[index] < lowest) lowest = data[index]
    if (data[index] > highest) highest = data[index]
  }
  return [lowest, highest]
}

/**
 * For a heightmap in metres, returns the two values that are mapped to the ends of `heightRange`. The result is cached,
 * since every change of a prop makes a new plan.
 */
export const valueRange = memoize((data: ArrayLike<number>): Range => {
  const [lowest, highest] = extremes(data)
  // Floats that are meant as 0..1 overshoot a little when they are filtered.
  return lowest >= -1 && highest <= 2 ? [0, 1] : [lowest, highest > lowest ? highest : lowest + 1]
})
