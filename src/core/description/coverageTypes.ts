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
  /** Widths of the blends, in metres and degrees, centred on the limits. @defaultValue 0 for both */
  feather?: { height?: number; slope?: number }
}
