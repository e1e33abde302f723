import type { Region } from '../region'
import type { PointFunction } from '../userFunction'
import type { FileSource, NoiseValue, Point, Samples, Value } from './basicTypes'
import type { Area, Rule } from './coverageTypes'

export type Channel = 'r' | 'g' | 'b' | 'a'

export interface MaskOptions {
  /** An image, or samples in 0..1. */
  src?: FileSource | Samples
  /** On a `surface`: the vertex attribute to read or, with `src`, the one that holds the UVs. */
  attribute?: string
  /** @defaultValue 'r' */
  channel?: Channel
  /** Where the image lies; outside it the mask is 0. @defaultValue the ground's `size`, or a surface's UVs */
  bounds?: Region | readonly [minX: number, minZ: number, maxX: number, maxZ: number]
  /** Whether v = 1 is the image's top row. @defaultValue as the mesh's own `map`, and true without one */
  flipY?: boolean
}

export type Mask = string | MaskOptions

/** Names of a surface's meshes, of their parents or of their materials. */
export type PartNames = string | readonly string[]

/** A position as `[x, z]`, or as `[x, y, z]` to pick the nearest spot of a surface. */
export type SurveyedPosition = Point | readonly [x: number, y: number, z: number]
export type SurveyedPoint =
  SurveyedPosition | { position: SurveyedPosition; yaw?: number; scale?: number; variant?: number }

export interface GridPopulation {
  technique: 'grid'
  /** 1 scatters evenly with no pattern. Below 1 plants stand in rows, exactly so at 0. @defaultValue 1, or 0 with a `spacing` */
  jitter?: number
  /** Metres between plants along X and Z, in rows. @defaultValue 1 / √density */
  spacing?: number | Point
  /** Degrees by which rows turn about Y. @defaultValue 0 */
  angle?: number
}

export interface ClusterPopulation {
  technique: 'cluster'
  /** Metres. @defaultValue the type's own, or 1 */
  minClusterRadius?: number
  /** Metres. @defaultValue the type's own, or 3 */
  maxClusterRadius?: number
  /** One cluster for each square of this side, in metres. @defaultValue the type's own, or 15 */
  clusterDistance?: number
  /** 0..1: how much thinner the rim is than the centre. @defaultValue the type's own, or 0.5 */
  falloff?: number
}

/** Patches at the full `density`, with ragged edges and clearings, as woods grow. */
export interface StandsPopulation {
  technique: 'stands'
  /** 0..1: the share of the ground that the stands take. @defaultValue the type's own, or 0.6 */
  cover?: number
  /** Metres across a typical stand or clearing. @defaultValue 180 */
  size?: number
}

/** Plants per m², in place of `density`. */
export interface NoisePopulation extends NoiseValue {
  technique: 'noise'
  /** Plants per m². @defaultValue no cap */
  maxDensity?: number
}

export interface PointsPopulation {
  technique: 'points'
  points: readonly SurveyedPoint[]
}

/** Plants at equal steps along a path, as in an avenue, a hedge or a fence. Each has its X axis turned along the path. */
export interface AlongPopulation {
  technique: 'along'
  /** The first plant stands at its start. */
  path: readonly SurveyedPosition[]
  /** Metres between plants, on the map. */
  spacing: number
  /** Metres to the right of the path, or to its left if negative. A list gives a row for each. @defaultValue 0 */
  offset?: number | readonly number[]
}

/** A function gives the share of `density` at a point: 0 or less is none, and 1 or more is all. */
export type Population =
  | GridPopulation
  | ClusterPopulation
  | StandsPopulation
  | NoisePopulation
  | PointsPopulation
  | AlongPopulation
  | PointFunction

export interface Facing {
  type: 'ground' | 'wall' | 'ceiling'
  /** Degrees, for walls. @defaultValue 60 */
  minSlope?: number
  /** Degrees; for ceilings, from straight down. @defaultValue 60, and 120 for walls */
  maxSlope?: number
  /** Degrees over which density rises inward from a limit. The whole range gives a parabola. @defaultValue 3 */
  softness?: number
}

/** Where plants stand and how each one differs. Grass, foliage and scatter share all of it. */
export interface PlacementProps {
  /** Unique in the landscape; it salts the seed. @defaultValue 'grass', the `type`, 'foliage' or 'scatter', numbered when repeated */
  name?: string
  /** Plants per m² of surface. @defaultValue the preset's or the type's own, or 0.1 */
  density?: number
  /** How the density varies. @defaultValue the type's own, but `{ technique: 'grid' }` with `areas` or with no type */
  population?: Population
  /** Paths, polygons and circles that it keeps to. They hide no other plant. @defaultValue everywhere */
  areas?: readonly Area[]
  /** The heights, slopes and other kinds of place that it keeps to. @defaultValue everywhere */
  rule?: Rule
  /** An image or vertex attribute that multiplies the density. @defaultValue none */
  mask?: Mask
  /** On a `surface`: the names of the meshes or materials that it keeps to. @defaultValue everywhere */
  on?: PartNames
  /** 0..1: the plant is hidden where the layers above its own add up to more than this. @defaultValue 0.5 */
  threshold?: number
  /** The slopes that it grows on. @defaultValue the type's own, or `{ type: 'ground' }` */
  facing?: Facing
  /** Multiplies the plant's size. @defaultValue the preset's or the type's own, or [0.8, 1.2] */
  scale?: Value | { horizontal: Value; vertical: Value }
  /** Radians about the plant's up axis or, for foliage, about each axis. @defaultValue [0, 2π], but 0 along a path */
  rotation?: Value | { x?: Value; y?: Value; z?: Value }
  /** 0 stands upright and 1 along the ground's normal. @defaultValue the type's own; 1 on walls and ceilings; else 0 */
  tilt?: Value
  /** A weight for each variant or, for a model, the nodes that are its variants. @defaultValue equal weights */
  variants?: readonly (number | string | { node?: string; lods?: readonly string[]; weight?: number })[]
  /** Names of the plants whose footprints this one keeps out of, while they are there. @defaultValue none */
  avoid?: string | readonly string[]
  /** Radius in metres, at scale 1, that plants which `avoid` this one leave free. @defaultValue the type's own, or 0 */
  footprint?: number
  /** Least metres between two of these plants. It thins them as it nears 1 / √density. @defaultValue a tree's own in stands; else 0 */
  minSpacing?: number
  /** Metres from the viewer at which the last plant is gone. @defaultValue the preset's or the type's own, by a model's size, or 80 */
  fadeDistance?: number
}
