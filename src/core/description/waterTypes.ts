import type { ColorValue, Point } from './basicTypes'
import type { Outline } from './coverageTypes'

/** A lake if it has `areas`, a river if it has a `path`, and otherwise a sea. */
export interface WaterDescription {
  /** Unique among the waters. @defaultValue 'sea', 'lake' or 'river', numbered when repeated */
  name?: string
  /** The height of a sea or a lake, in metres. @defaultValue 0 for a sea; for a lake, just under the lower part of its rim */
  level?: number
  /** The circles, polygons and paths that a lake fills. @defaultValue none */
  areas?: readonly Outline[]
  /** A river's course, from its source to its mouth. @defaultValue none */
  path?: readonly Point[]
  /** A river's width in metres, or its widths at the source and at the mouth. @defaultValue 6 */
  width?: number | readonly [source: number, mouth: number]
  /** Metres that a lake or a river digs below its level. A lake with 0 leaves the ground as it is. @defaultValue by its size */
  depth?: number
  /** Metres over which the ground around a lake or a river returns to its own height. @defaultValue by the height of the bank */
  bank?: number
  /** Metres by which the shore of a lake or a river may wander inside its outline. @defaultValue by its size */
  wander?: number
  /** Metres per second in the middle of a river. @defaultValue 0.6 to 4, by its slope */
  speed?: number
  /** The colour of deep water. @defaultValue blue for a sea, and dark green-blue for a lake or a river */
  color?: ColorValue
  /** Metres of depth at which the bed can hardly be seen. @defaultValue 6 for a sea, and 4 for a lake or a river */
  clarity?: number
  /** Multiplies the height of the ripples. 0 is as still as glass. @defaultValue 1 */
  ripples?: number
  /** Multiplies the foam at the shore and in rapids. @defaultValue 1 */
  foam?: number
  /** Reflects everything in the scene in a sea or a lake, by drawing the scene a second time. @defaultValue false */
  mirror?: boolean
}

/** The water at one point of the map. */
export interface WaterSample {
  /** The height of its surface, in metres. */
  level: number
  /** Metres from the surface down to the ground. It is infinite in a sea beyond the ground's edge. */
  depth: number
  /** Metres per second along X and Z. It is zero in still water. */
  flow: [x: number, z: number]
}
