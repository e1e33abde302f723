import type { PointFunction } from '../userFunction'

/** Returns the Catmull-Rom spline through four values from `at` on, at `t` between the middle two. */
function spline(values: Float64Array, at: number, t: number): number {
  const a = values[at]
  const b = values[at + 1]
  const c = values[at + 2]
  const d = values[at + 3]
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
}

/**
 * Interpolates a costly function with a bicubic spline through its values at whole coordinates, the nodes. The cache
 * holds `side` × `side` nodes and wraps around, so `side` must be a power of two. The cache changes no result.
 */
export class CachedSpline {
  /** Each slot has three numbers: i, j and the value. */
  private readonly cache: Float64Array
  /**
   * Indices 0..15 hold the 4 × 4 nodes around the last cell that was read, column by column. Indices 16..19 hold each
   * column's value at the last z, and 20..23 are scratch space.
   */
  private readonly patch = new Float64Array(24)
  private lastI = NaN
  private lastZ = NaN

  constructor(
    private readonly side: number,
    private readonly valueAt: PointFunction,
  ) {
    this.cache = new Float64Array(side * side * 3).fill(NaN)
  }

  at(x: number, z: number): number {
    const { patch } = this
    const i = Math.floor(x)
    const j = Math.floor(z)
    if (i === x && j === z) return this.node(i, j)
    if (i === x || j === z) {
      // On a line of the grid only four nodes count.
      for (let at = 0; at < 4; at++) patch[20 + at] = i === x ? this.node(i, j + at - 1) : this.node(i + at - 1, j)
      return spline(patch, 20, x - i + (z - j))
    }
    const isNewCell = i !== this.lastI || j !== Math.floor(this.lastZ)
    if (isNewCell) for (let at = 0; at < 16; at++) patch[at] = this.node(i + (at >> 2) - 1, j + (at & 3) - 1)
    if (isNewCell || z !== this.lastZ) for (let at = 0; at < 4; at++) patch[16 + at] = spline(patch, 4 * at, z - j)
    this.lastI = i
    this.lastZ = z
    return spline(patch, 16, x - i)
  }

  node(i: number, j: number): number {
    const { cache, side } = this
    const slot = ((j & (side - 1)) * side + (i & (side - 1))) * 3
    if (cache[slot] !== i || cache[slot + 1] !== j) {
      cache[slot + 2] = this.valueAt(i, j)
      cache[slot] = i
      cache[slot + 1] = j
    }
    return cache[slot + 2]
  }
}
