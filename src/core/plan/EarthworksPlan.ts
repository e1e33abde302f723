import type { Outline } from '../description/types'

/** A road or a river, as stations a few metres apart. Each array has one number for each station. */
export interface Course {
  x: Float64Array
  z: Float64Array
  /** The height of the road, or the level of the river. */
  y: Float64Array
  /** Metres to each side within which it decides the ground's height alone. */
  radius: Float64Array
  /** Metres beyond the radius over which the ground returns to its own height. */
  bank: Float64Array
}

export interface RiverPlan extends Course {
  /** Its place in the description's `water`. */
  index: number
  depth: Float64Array
  /** Metres per second in the middle of the channel. */
  speed: Float64Array
  /** 1 in the open river. It falls to 0 in a lake or a sea. */
  current: Float64Array
  wander: number
}

export interface LakePlan {
  /** Its place in the description's `water`. */
  index: number
  areas: readonly Outline[]
  level: number
  /** It is 0 for a lake that does not shape the ground. */
  depth: number
  /** The radius of the largest circle that fits into the narrowest of its areas. */
  inradius: number
  wander: number
  bank: number
}

export interface WaterPlan {
  seed: number
  /** The diagonal of a cell of the ground, in metres. It is 0 on a surface. */
  cell: number
  sea?: { index: number; level: number }
  lakes: LakePlan[]
  rivers: RiverPlan[]
}

export interface EarthworksPlan {
  roads?: Course[]
  water?: WaterPlan
}
