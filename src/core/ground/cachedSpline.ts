import type { PointFunction } from '../userFunction'

/** Returns the Catmull-Rom spline through four values, at `t` between the middle two. */
function spline(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
}

/**
 * Returns a smooth surface through the values of a costly function at whole coordinates. It remembers the values in
 * a square of `side` nodes, a power of two, which wraps around. What it remembers changes no result.
 */
export function cachedSpline(side: number, valueAt: PointFunction): PointFunction {
  /** Each slot has three numbers: i, j and the value. */
  const cache = new Float64Array(side * side * 3).fill(NaN)
  const node = (i: number, j: number) => {
    const slot = ((j & (side - 1)) * side + (i & (side - 1))) * 3
    if (cache[slot] !== i || cache[slot + 1] !== j) {
      cache[slot] = i
      cache[slot + 1] = j
      cache[slot + 2] = valueAt(i, j)
    }
    return cache[slot + 2]
  }
  /** The 4 × 4 nodes around the last cell that was read. */
  const patch = new Float64Array(16)
  let patchI = NaN
  let patchJ = NaN
  const row = (at: number, t: number) => spline(patch[at], patch[at + 1], patch[at + 2], patch[at + 3], t)
  return (x, z) => {
    const i = Math.floor(x)
    const j = Math.floor(z)
    if (i === x && j === z) return node(i, j)
    if (i !== patchI || j !== patchJ)
      for (let at = 0; at < 16; at++) patch[at] = node(i + (at & 3) - 1, j + (at >> 2) - 1)
    patchI = i
    patchJ = j
    return spline(row(0, x - i), row(4, x - i), row(8, x - i), row(12, x - i), z - j)
  }
}
