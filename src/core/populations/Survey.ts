import type { SurveyedPoint, SurveyedPosition } from '../description/types'
import { hash1 } from '../hash'
import { toMapPoint } from '../paths'
import type { CandidateId } from './Candidates'
import { millimetres, SortedPositions } from './SortedPositions'

/** The first number of a surveyed plant's id is this or lower. Lower values tell apart points with the same x and z. */
export const SURVEYED = -3
/** This exceeds the longest list of points, so the ids of points at different heights cannot collide. */
const MAX_COPIES = 2 ** 20

export function positionOf(point: SurveyedPoint): SurveyedPosition {
  return 'position' in point ? point.position : point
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
      (index) => toMapPoint(positionOf(points[index])),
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
