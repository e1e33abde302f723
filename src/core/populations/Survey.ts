import type { Point, SurveyedPoint, SurveyedPosition } from '../description/types'
import { hash1 } from '../hash'
import type { Region } from '../region'
import type { CandidateId } from './Candidates'

/** The first number of a surveyed plant's id is this or lower. Lower values tell apart points with the same x and z. */
export const SURVEYED = -3
/** This exceeds the longest list of points, so the ids of points at different heights cannot collide. */
const MAX_COPIES = 2 ** 20

const millimetres = (metres: number) => Math.round(metres * 1000) + 0

export function positionOf(point: SurveyedPoint): SurveyedPosition {
  return 'position' in point ? point.position : point
}

export function surveyedXZ(point: SurveyedPoint): Point {
  const position = positionOf(point)
  return [position[0], position[position.length - 1]]
}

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

/** Gives each surveyed point an id that is made from its position, so that it holds when the list changes. */
export class Survey {
  readonly sorted: SortedPositions
  /** For each point, the first number of its id. */
  readonly tags: Float64Array

  /** `readsY` is true on a surface, where points at different heights are different plants. */
  constructor(points: readonly SurveyedPoint[], readsY: boolean) {
    const levelOf = (index: number) => {
      const position = positionOf(points[index])
      return readsY && position.length === 3 ? hash1(0, millimetres(position[1])) >>> 0 : 0
    }
    // Points at the same position are ordered by variant, scale and yaw, so their ids do not depend on the list's
    // order.
    const breakTie = (a: number, b: number) => {
      const [p, q] = [points[a], points[b]] as { variant?: number; scale?: number; yaw?: number }[]
      const differ = (key: keyof typeof p) => (p[key] ?? -1) - (q[key] ?? -1)
      return levelOf(a) - levelOf(b) || differ('variant') || differ('scale') || differ('yaw') || a - b
    }
    const { x, z, order } = (this.sorted = new SortedPositions(
      points.length,
      (index) => surveyedXZ(points[index]),
      breakTie,
    ))
    this.tags = new Float64Array(points.length)
    order.forEach((index, at) => {
      const last = order[at - 1]
      const isCopy = at > 0 && x[last] === x[index] && z[last] === z[index] && levelOf(last) === levelOf(index)
      this.tags[index] = isCopy ? this.tags[last] - 1 : SURVEYED - levelOf(index) * MAX_COPIES
    })
  }

  idOf(index: number): CandidateId {
    return [this.tags[index], this.sorted.x[index], this.sorted.z[index]]
  }

  indexOf([tag, idX, idZ]: CandidateId): number | undefined {
    const { order, x, z } = this.sorted
    for (let at = this.sorted.firstFrom(idX, idZ); x[order[at]] === idX && z[order[at]] === idZ; at++)
      if (this.tags[order[at]] === tag) return order[at]
  }
}
