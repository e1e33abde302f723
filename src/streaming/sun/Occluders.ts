import { overlaps, regionAround, type Region } from '../../core/region'
import { clamp } from '../../core/scalar'

type Vector = readonly [number, number, number]

/**
 * Triangles that are projected along the sun's direction and binned in a grid. The sun's rays are parallel, so testing
 * one is a point-in-triangle test in that projection.
 */
export class Occluders {
  private readonly right: Vector
  private readonly up: Vector
  /** Each corner has three numbers: its position along `right`, along `up` and toward the sun. */
  private readonly corners: Float64Array
  private readonly bounds: Region
  private readonly side: number
  private readonly bins: (number[] | undefined)[]

  constructor(
    triangles: ArrayLike<number>,
    readonly toSun: Vector,
  ) {
    const [x, y, z] = toSun
    const level = Math.hypot(x, z)
    this.right = level > 1e-6 ? [z / level, 0, -x / level] : [1, 0, 0]
    this.up = [y * this.right[2], z * this.right[0] - x * this.right[2], -y * this.right[0]]
    const corners = (this.corners = new Float64Array(triangles.length))
    const axes = [this.right, this.up, toSun]
    for (let at = 0; at < triangles.length; at += 3) {
      for (let axis = 0; axis < 3; axis++)
        corners[at + axis] = dot(axes[axis], triangles[at], triangles[at + 1], triangles[at + 2])
    }
    this.bounds = regionAround(seenFromSun(corners))
    this.side = clamp(Math.ceil(Math.sqrt(corners.length / 9)), 1, 256)
    this.bins = new Array(this.side * this.side)
    for (let at = 0; at < corners.length; at += 9) {
      const columns = [0, 3, 6].map((corner) => this.columnOf(corners[at + corner]))
      const rows = [1, 4, 7].map((corner) => this.rowOf(corners[at + corner]))
      for (let row = Math.min(...rows); row <= Math.max(...rows); row++) {
        for (let column = Math.min(...columns); column <= Math.max(...columns); column++)
          (this.bins[row * this.side + column] ??= []).push(at)
      }
    }
  }

  /** False only if no triangle shades any point of the box. */
  mayShade({ minX, minZ, maxX, maxZ }: Region, low: number, high: number): boolean {
    const seen = [minX, maxX].flatMap((x) =>
      [low, high].flatMap((y) => [minZ, maxZ].map((z) => [dot(this.right, x, y, z), dot(this.up, x, y, z)] as const)),
    )
    return overlaps(regionAround(seen), this.bounds)
  }

  shades(x: number, y: number, z: number): boolean {
    const { corners, bounds } = this
    const u = dot(this.right, x, y, z)
    const v = dot(this.up, x, y, z)
    if (u < bounds.minX || u > bounds.maxX || v < bounds.minZ || v > bounds.maxZ) return false
    const depth = dot(this.toSun, x, y, z)
    for (const at of this.bins[this.rowOf(v) * this.side + this.columnOf(u)] ?? []) {
      const a = (corners[at + 3] - u) * (corners[at + 7] - v) - (corners[at + 6] - u) * (corners[at + 4] - v)
      const b = (corners[at + 6] - u) * (corners[at + 1] - v) - (corners[at] - u) * (corners[at + 7] - v)
      const c = (corners[at] - u) * (corners[at + 4] - v) - (corners[at + 3] - u) * (corners[at + 1] - v)
      const isInside = (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0)
      if (isInside && (a * corners[at + 2] + b * corners[at + 5] + c * corners[at + 8]) / (a + b + c) > depth)
        return true
    }
    return false
  }

  private columnOf(u: number): number {
    return this.binOf(u, this.bounds.minX, this.bounds.maxX)
  }

  private rowOf(v: number): number {
    return this.binOf(v, this.bounds.minZ, this.bounds.maxZ)
  }

  private binOf(value: number, min: number, max: number): number {
    return clamp(Math.floor(((value - min) / (max - min + 1e-9)) * this.side), 0, this.side - 1)
  }
}

/** Yields the projected corners without storing them, since there can be millions. */
function* seenFromSun(corners: Float64Array) {
  for (let at = 0; at < corners.length; at += 3) yield [corners[at], corners[at + 1]] as const
}

function dot(axis: Vector, x: number, y: number, z: number): number {
  return axis[0] * x + axis[1] * y + axis[2] * z
}
