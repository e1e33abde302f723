import type { Region } from '../region'
import type { SpeciesName } from '../species'
import type { PointFunction } from '../userFunction'

export type Range = readonly [min: number, max: number]
/** Metres on the map. */
export type Point = readonly [x: number, z: number]

/** `base + amplitude × n`, where n is bell-shaped in 0..1 and varies over about `1 / frequency` metres. */
export interface NoiseValue {
  base: number
  amplitude: number
  frequency: number
}

/** The same for every plant, uniformly random in a range, or read from noise at the plant's position. */
export type Value = number | Range | NoiseValue

/** A CSS colour or a hex number. In JSX, three's `Color` works too. */
export type ColorValue = string | number

/** A file: its URL or its contents. */
export type FileSource = string | URL | Blob | ArrayBuffer | Uint8Array

/** Samples in rows, from the −Z edge and the −X edge. Unsigned 8- and 16-bit arrays count as integer images. */
export interface Samples {
  data: ArrayLike<number>
  width: number
  height: number
}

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

export interface Rule {
  /** Metres. */
  height?: Range
  /** Degrees from level, up to 180. */
  slope?: Range
  /** Widths of the blends, in metres and degrees, centred on the limits. @defaultValue 0 for both */
  feather?: { height?: number; slope?: number }
}

/** A position as `[x, z]`, or as `[x, y, z]` to pick the nearest spot of a surface. */
export type SurveyedPosition = Point | readonly [x: number, y: number, z: number]
export type SurveyedPoint =
  SurveyedPosition | { position: SurveyedPosition; yaw?: number; scale?: number; variant?: number }

export interface GridPopulation {
  technique: 'grid'
  /** 1 scatters evenly with no pattern. Below 1 plants stand in rows, exactly so at 0. @defaultValue 1 */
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

/** A function gives the share of `density` at a point: 0 or less is none, and 1 or more is all. */
export type Population = GridPopulation | ClusterPopulation | NoisePopulation | PointsPopulation | PointFunction

export interface Facing {
  type: 'ground' | 'wall' | 'ceiling'
  /** Degrees, for walls. @defaultValue 60 */
  minSlope?: number
  /** Degrees; for ceilings, from straight down. @defaultValue 60, and 120 for walls */
  maxSlope?: number
  /** Degrees over which density rises inward from a limit. The whole range gives a parabola. @defaultValue 3 */
  softness?: number
}

export interface PlantWind {
  /** How far the plant gives way; 0 is rigid. @defaultValue 1, or the type's own */
  bend?: Value
  /** Cycles. @defaultValue [0, 1] */
  phase?: Value
  /** Multiplies the rate of swaying. @defaultValue [0.8, 1.25], or the type's own */
  frequency?: Value
  /** Foliage bends around its origin, or each vertex around the ground below it. @defaultValue 'origin' */
  center?: 'origin' | 'ground'
  /** What weights a model's vertices: their height, or their vertex colour's red. @defaultValue 'height' */
  by?: 'height' | 'color'
}

/** Where plants stand and how each one differs. Grass, foliage and scatter share all of it. */
export interface PlacementProps {
  /** Unique in the landscape; it salts the seed. @defaultValue 'grass', the `type`, 'foliage' or 'scatter', numbered when repeated */
  name?: string
  /** Plants per m² of surface. @defaultValue 140 for grass, the type's own, or 0.1 */
  density?: number
  /** How the density varies. @defaultValue the type's own, or `{ technique: 'grid' }` */
  population?: Population
  /** An image or vertex attribute that multiplies the density. */
  mask?: Mask
  /** The plant is hidden where the layers above its own add up to more than this. @defaultValue 0.5 */
  threshold?: number
  /** The slopes that it grows on. @defaultValue the type's own, or `{ type: 'ground' }` */
  facing?: Facing
  /** Multiplies the plant's size. @defaultValue the type's own, or [0.8, 1.2] */
  scale?: Value | { horizontal: Value; vertical: Value }
  /** Radians about the plant's up axis or, for foliage, about each axis. @defaultValue [0, 2π] */
  rotation?: Value | { x?: Value; y?: Value; z?: Value }
  /** 0 stands upright and 1 along the ground's normal. @defaultValue the type's own; 1 on walls and ceilings; else 0 */
  tilt?: Value
  /** A weight for each variant or, for a model, the nodes that are its variants. @defaultValue equal weights */
  variants?: readonly (number | string | { node?: string; lods?: readonly string[]; weight?: number })[]
  /** Names of the plants whose footprints this one keeps out of. */
  avoid?: string | readonly string[]
  /** Radius in metres, at scale 1, that plants which `avoid` this one leave free. @defaultValue the type's own */
  footprint?: number
  /** Least metres between two of these plants. It thins them as it nears 1 / √density. @defaultValue 0 */
  minSpacing?: number
  /** Metres from the viewer at which the last plant is gone. @defaultValue 120 for grass, the type's own, or 80 */
  fadeDistance?: number
}

/** How grass and foliage alike are drawn. */
export interface LookProps {
  /** Multiplies the colour: one colour, or a gradient from which each plant picks `at` 0..1 (at random by default). */
  tint?: ColorValue | readonly ColorValue[] | { gradient: readonly ColorValue[]; at?: Value }
  /** How each plant answers the wind. */
  wind?: PlantWind
  /** @defaultValue true */
  receiveShadow?: boolean
  /** @defaultValue false for grass and low plants, else true */
  castShadow?: boolean
}

export interface GrassProps extends PlacementProps, LookProps {
  /** How the grass is drawn. @defaultValue 'blades' */
  variant?: 'blades'
  /** Metres, of a typical blade. @defaultValue 0.45 */
  height?: number
  /** Metres, at the root. @defaultValue 0.022 */
  width?: number
  /** The colour low on the blade. @defaultValue a deep green */
  color?: ColorValue
  /** The colour at the tip. @defaultValue a light green, or a lighter `color` when that is given */
  tipColor?: ColorValue
  /** 0..1: how strongly neighbouring blades share their height and lean. @defaultValue 1 */
  clumping?: number
  /** 0..1: how much the field varies between lush and straw-coloured patches. @defaultValue 0.5 */
  patchiness?: number
}

export interface FoliageProps<Model = object> extends PlacementProps, LookProps {
  /** A built-in plant. */
  type?: SpeciesName
  /** The URL of a glTF file. */
  src?: string
  /** Your own object. It is neither changed nor disposed of. */
  model?: Model
  /** Names of the model's nodes that are its levels of detail, finest first. */
  lods?: readonly string[]
}

export type PlantDescription =
  ({ kind: 'grass' } & GrassProps) | ({ kind?: 'foliage' } & FoliageProps) | ({ kind: 'scatter' } & PlacementProps)

export interface LayerProps<Texture = object> {
  /** Unique among the layers. @defaultValue 'layer', numbered when repeated */
  name?: string
  /** Colours the ground, or multiplies `map`. */
  color?: ColorValue
  /** Textures the ground: an image's URL, or a texture. */
  map?: string | Texture
  /** Metres that one repeat of `map` spans. @defaultValue 4 */
  mapSize?: number
  /** The heights and slopes that the layer covers. */
  rule?: Rule
  /** An image or vertex attribute that gives the coverage. */
  mask?: Mask
  /** Paths, polygons and circles that the layer covers. With a `rule` or `mask`, it lies where all of them agree. */
  areas?: readonly Area[]
}

export interface LayerDescription extends LayerProps {
  plants?: readonly PlantDescription[]
}

/** Ground that stays bare: what the outlines wind around, and `margin` metres more. */
export interface ClearingDescription {
  outlines: readonly (readonly Point[])[]
  margin?: number
}

export interface GroundProps {
  /** Decides the hills and where every plant stands. @defaultValue 0 */
  seed?: number
  /** Endless hills, the default ground: their height and their width in metres. @defaultValue `{ height: 16, scale: 140 }` */
  hills?: { height?: number; scale?: number }
  /** A PNG, or samples. The first row is the −Z edge and the first column the −X edge. */
  heightmap?: FileSource | (Samples & { unit?: 'fraction' | 'metres' })
  /** Metres: one number for flat ground, or a function of x and z. */
  height?: number | PointFunction
  /** Metres along X and Z, centred on the origin. @defaultValue endless; for a heightmap, 1 m between samples */
  size?: number | Point
  /** Metres at a heightmap's lowest and highest values. @defaultValue 0 to a tenth of `size`; float data is metres */
  heightRange?: Range
  /** For a heightmap whose colours encode metres. */
  encoding?: 'terrain-rgb' | 'terrarium'
  /** Metres between the finest vertices of `hills` and `height`. @defaultValue 1 */
  cellSize?: number
}

/** A whole landscape, as plain data. */
export interface LandscapeDescription extends GroundProps {
  /** The version of this format. @defaultValue 1 */
  version?: number
  /** From the bottom up. */
  layers?: readonly LayerDescription[]
  clearings?: readonly ClearingDescription[]
}

export interface Plant {
  /** Unique in the landscape, and the same wherever and whenever it is computed. */
  id: string
  position: [x: number, y: number, z: number]
  normal: [x: number, y: number, z: number]
  /** Radians. */
  yaw: number
  /** The horizontal scale. */
  scale: number
  verticalScale: number
  variant: number
}
