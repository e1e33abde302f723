import type { NamedLayer } from '../description/names'
import type {
  Area,
  ClearingDescription,
  ClusterPopulation,
  NoiseValue,
  Point,
  Range,
  Rule,
  Value,
} from '../description/types'
import type { Region } from '../region'
import type { TreeSize } from '../species'
import type { EarthworksPlan } from './EarthworksPlan'
import type { GroundPlan } from './GroundPlan'

export type * from './GroundPlan'

/**
 * A description with every default filled in, reduced to what decides where plants stand. It is plain JSON, so that
 * it travels to workers and equal parts stringify equally. Big arrays, functions and meshes are assets, named by id.
 */
export interface Plan {
  seed: number
  ground: GroundPlan
  /** The heights of the roads and the levels of the water, if there are any. */
  earthworks?: EarthworksPlan
  layers: LayerPlan[]
  plants: PlantPlan[]
  /** The names of the plants on which some rule depends. */
  followed: string[]
  clearings: readonly ClearingDescription[]
  /** The root chunk of each channel of edits. */
  edits?: Record<string, AssetId>
}

/** A plan, together with the assets that it refers to. */
export interface Planned {
  plan: Plan
  assets: Assets
  /** The description's layers and plants. Edits use their props to recognise those that have only a default name. */
  layers: readonly NamedLayer[]
}

export type AssetId = number
export type Assets = Map<AssetId, object>

interface ImagePlan {
  asset: AssetId
  width: number
  height: number
  channels: number
  /** The channel's offset in a pixel. */
  offset: number
  /** The value that means 1. */
  full: number
}

export type MaskPlan =
  | { kind: 'map'; image: ImagePlan; bounds: Region }
  // `flipY` applies to the whole surface, or is the set of the parts that it applies to.
  | { kind: 'uv'; image: ImagePlan; u: AssetId; v: AssetId; flipY: boolean | AssetId }
  | { kind: 'attribute'; values: AssetId }

/** Where a layer lies, or where a plant may grow. */
export interface CoveragePlan {
  rule?: Rule
  mask?: MaskPlan
  areas?: readonly Area[]
  /** For a layer: the index of an earlier one that it lies within. */
  within?: number
}

export interface LayerPlan extends CoveragePlan {
  name: string
  /** Whether it colours or textures the ground. */
  painted: boolean
  /** The parts of a surface that it is limited to. */
  on?: AssetId
  /** The names of the plants that it hides. Without them, it hides all below it. */
  hides?: readonly string[]
}

export type PopulationPlan =
  | { technique: 'grid' }
  | { technique: 'rows'; spacing: Point; angle: number; jitter: number }
  | Required<ClusterPopulation>
  | ({ technique: 'noise'; peak: number } & NoiseValue)
  | { technique: 'points'; asset: AssetId; count: number; bounds: Region; largestScale: number; hasVariants: boolean }
  | { technique: 'function'; asset: AssetId }

export interface TraitsPlan {
  horizontalScale: Value
  /** If null, the horizontal scale is used. */
  verticalScale: Value | null
  /** If null, the yaw is random, and blades in a clump of grass may turn together. */
  yaw: Value | null
  pitch: Value
  roll: Value
  tilt: Value
  /** Where the plant's colour lies in its `tint` gradient, 0..1. */
  tone: Value
  bend: Value
  phase: Value
  frequency: Value
  weights: number[]
  /** For a built-in tree: the size of each variant, with `modelScale` applied. */
  sizes?: TreeSize[]
  clumping: number
}

export interface PlantPlan extends CoveragePlan {
  name: string
  kind: 'grass' | 'foliage' | 'scatter'
  layer: number
  /** The parts of a surface that both the plant and its layer allow. */
  on?: AssetId
  /** Plants per m² where every factor of the density field is 1. */
  density: number
  population: PopulationPlan
  threshold: number
  /** Degrees from level. */
  slopes: Range
  softness: number
  avoid: string[]
  footprint: number
  minSpacing: number
  traits: TraitsPlan
}
