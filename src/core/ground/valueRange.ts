import type { Range } from '../description/basicTypes'

const known = new WeakMap<object, Range>()

/** The lowest and highest of some samples, NaN aside. */
export function extremes(data: ArrayLike<number>): Range {
  let [lowest, highest] = [Infinity, -Infinity]
  for (let index = 0; index < data.length; index++) {
    if (data[index] < lowest) lowest = data[index]
    if (data[index] > highest) highest = data[index]
  }
  return [lowest, highest]
}

/**
 * The two values of a heightmap in metres that `heightRange` gives the heights of. It is remembered, since a plan is
 * made again for every change of a prop.
 */
export function valueRange(data: ArrayLike<number>): Range {
  if (!known.has(data)) {
    const [lowest, highest] = extremes(data)
    // Floats that are meant as 0..1 overshoot a little when they are filtered.
    known.set(data, lowest >= -1 && highest <= 2 ? [0, 1] : [lowest, highest > lowest ? highest : lowest + 1])
  }
  return known.get(data)!
}
