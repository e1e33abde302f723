import type { Point, Range } from './basicTypes'

/** A part of the map. */
export type Outline =
  | { path: readonly Point[]; width: number }
  | { polygon: readonly Point[]; holes?: readonly (readonly Point[])[] }
  | { center: Point; radius: number }

/** A path that shapes the ground. */
export interface Road {
  /** A point may give the road's height there, as `[x, y, z]`. */
  path: readonly (Point | readonly [x: number, y: number, z: number])[]
  width: number
  /** Makes the ground level across and smooth along, and no steeper than `maxSlope` degrees, which defaults to 10. */
  grade: boolean | { maxSlope?: number }
  /** Metres over which the ground beside the road returns to its own height. @defaultValue by the height of the bank */
  bank?: number
}

export type Area = (Outline | Road) & {
  /** Metres over which the edge blends, centred on it. 0 is an exact edge. @defaultValue 0.5 */
  feather?: number
  /** Flattens the ground inside the area to this height, in metres. The bank outside is `feather` wide. */
  level?: number
}

export interface Rule {
  /** Metres. */
  height?: Range
  /** What `height` is measured from: y = 0, or the foot of the ground, so that one rule suits any ground. @defaultValue 'zero' */
  heightFrom?: 'zero' | 'foot'
  /** Degrees from level, up to 180. */
  slope?: Range
  /** The way that a slope faces, in degrees clockwise from north, which is −Z. [315, 45] is the north side. */
  aspect?: readonly [from: number, to: number]
  /** Metres above the average of the ground about `scale` metres around: negative in hollows, and positive on crests. */
  curvature?: Range
  /** Metres: the size of the hollows that `curvature` and `shelter` see. `ragged` wanders over four times that. @defaultValue 20 */
  scale?: number
  /** Metres by which the `height` limits rise in hollows and on north sides, and sink on crests and south sides. Negative for snow. @defaultValue 0 */
  shelter?: number
  /** The most by which noise shifts each limit, in that limit's unit. @defaultValue 0 for all */
  ragged?: { height?: number; slope?: number; aspect?: number; curvature?: number }
  /** Metres above the level of the water nearby; negative is under it. Away from water, nothing meets this rule. */
  shore?: Range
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
  feather?: {
    canopy?: number
    near?: number
    height?: number
    slope?: number
    aspect?: number
    curvature?: number
    shore?: number
  }
}
