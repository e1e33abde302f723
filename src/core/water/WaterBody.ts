import { gradientNoise } from '../noise'
import { saturate } from '../scalar'

/**
 * The rim is the raised strip of ground that holds a lake or a river in. It stands this many metres above the water.
 */
export const FREEBOARD = 0.25
/** Water is at least this many cell diagonals wide to each side, since a narrower bed could pass between vertices. */
export const LEAST_HALF_WIDTH = 0.6

/** On level land beyond the rim, each metre from the water counts as this much height, so that a shore has an end. */
export const LEAST_SHORE_SLOPE = 0.1

/** The width of the rim. It holds the water on every triangle, and so spans two of the ground's cells. */
export const rimWidth = (cell: number) => Math.max(2 * cell, 0.6)

/** A lake, or all the rivers. Its fields describe it at the point that was last passed to its `sample` method. */
export interface WaterBody {
  /** Its place in the description's `water`. */
  index: number
  level: number
  /** Metres from the shoreline; negative in the water. */
  edge: number
  /** Metres from the outer side of the rim, where the bank starts. */
  outside: number
  /** 0 at the rim, and 1 where the bank ends. */
  bankShare: number
  /** The water level that the bank slopes toward. */
  bankLevel: number
  /** Metres from the level down to the bed that it digs. */
  depth: number
  /** Half of its width. */
  inradius: number
  /** Whether it shapes the ground. If not, it has no rim. */
  digs: boolean
}

/** Returns the metres, from 0 to `wander`, by which the shore lies inside its outline. */
export function wanderAt(seed: number, x: number, z: number, wander: number): number {
  if (wander === 0) return 0
  const [u, v] = [x / (3 * wander), z / (3 * wander)]
  const bays = gradientNoise(seed, 0.8 * u - 0.6 * v, 0.6 * u + 0.8 * v)
  return wander * saturate(0.5 + 1.25 * bays + 0.3 * gradientNoise(seed + 1, 2.7 * u + 0.3, 2.7 * v + 0.6))
}
