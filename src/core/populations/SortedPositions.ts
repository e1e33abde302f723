import type { Point } from '../description/types'
import type { Region } from '../region'

/** Adding 0 turns −0 into 0. */
export const millimetres = (metres: number) => Math.round(metres * 1000) + 0

/** Positions on the map, in whole millimetres, sorted by x and then by z. */
export class SortedPositions {
  readonly x: Float64Array
  readonly z: Float64Array
  /** Indices into `x` and `z`. */
  readonly order: Uint32Array

  constructor(count: number, positionAt: (index: number) => Point, breakTie = (a: number, b: number) => a - b) {
    const x = (this.x = new Float64Array(count))
    const z = (this.z = new Float64Array(count))
    this.order = new Uint32Array(count)
    for (let index = 0; index < count; index++) {
      const position = positionAt(index)
      x[index] = millimetres(position[0])
      z[index] = millimetres(position[1])
      this.order[index] = index
    }
    this.order.sort((a, b) => x[a] - x[b] || z[a] - z[b] || breakTie(a, b))
  }

  /** Visits every position in the region, and perhaps some just outside it. */
  forEachIn({ minX, minZ, maxX, maxZ }: Region, visit: (index: number) => void): void {
    const { order, x, z } = this
    const [lastX, firstZ, lastZ] = [maxX, minZ, maxZ].map(millimetres)
    for (let at = this.firstFrom(millimetres(minX), firstZ); at < order.length && x[order[at]] <= lastX; at++)
      if (z[order[at]] >= firstZ && z[order[at]] <= lastZ) visit(order[at])
  }

  /** Finds, by binary search, the first index into `order` whose position is not before this one. */
  firstFrom(x: number, z: number): number {
    let first = 0
    for (let end = this.order.length; first < end;) {
      const middle = (first + end) >> 1
      const index = this.order[middle]
      if ((this.x[index] - x || this.z[index] - z) < 0) first = middle + 1
      else end = middle
    }
    return first
  }
}
