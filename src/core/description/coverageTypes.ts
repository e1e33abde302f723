import type { Point, Range } from './basicTypes'

export type Area = (
  | { path: readonly Point[]; width: number }
  | { polygon: readonly Point[]; holes?: readonly (readonly Point[])[] }
  | { center: Point; radius: number }
) & {
  /** Metres over which the edge blends, centred on it. 0 is an exact edge. @defaultValue 0.5 */
  feather?: number
  /** Flattens the ground inside the area to this height, in metres. The bank outside is `feather` wide. */
  level?: number
}

export interface Rule {
  /** Metres. */
  height?: Range
  /** Degrees from level, up to 180. */
  slope?: Range
  /** How much of the sky the crowns of other plants hide: `[0.6, 1]` is under a wood, and `[0.1, 0.5]` is its edge. */
  canopy?: {
    /** The names of those plants. */
    of: string | readonly string[]
    /** From 0 in the open to 1 under closed crowns. */
    cover: Range
    /** The radius of a crown, in metres. @defaultValue a built-in tree's own, or else 4 */
    radius?: number
  }
  /** How far it is to the nearest individual of other plants. */
  near?: {
    /** The names of those plants. */
    of: string | readonly string[]
    /** Metres, up to 200. The maximum may be `Infinity`. */
    distance: Range
  }
  /** Widths of the blends, each in its own unit, centred on the limits. @defaultValue 0.2 for `canopy`, 1 for `near`, else 0 */
  feather?: { canopy?: number; near?: number; height?: number; slope?: number }
}
