import type { Material } from 'three'
import type { LandscapeDescription } from '../../core/description/types'
import type { Surface } from '../../core/ground/SurfaceData'
import type { Heightmap } from '../../core/raster'
import type { WindProps } from '../environment/WindState'
import type { ObjectOrRef } from '../scene/ObjectOrRef'

/** How a landscape is shown. `TerrainProps` describes each of these. */
export interface TerrainOptions {
  surface?: ObjectOrRef
  tintSurface: boolean
  material?: Material
  drawGround: boolean
  castShadow: boolean
  receiveShadow: boolean
  viewDistance?: number
  viewBias: number
  viewer?: ObjectOrRef
  workers: number
  /** It is `Infinity` for 'still', which draws as much detail as fits the memory budget. */
  quality: number
  /** The memory that plants may take, in mebibytes. */
  memoryBudget: number
  /** The plant whose density field the editor shows on the ground. */
  inspected?: string
}

/** The props of `<Terrain>` itself, checked and with their files loaded. */
export interface OwnProps {
  description: LandscapeDescription
  heightmap?: Heightmap
  options: TerrainOptions
}

/** Everything that a terrain should show: its own props, merged with its children's. */
export interface TerrainInput extends OwnProps {
  wind: WindProps
  /** The copy of `options.surface`, once there is one. */
  surfaceMesh?: Surface
}

/** Applies changes on top of the props, such as those made in the editor. */
export type InputOverride = (input: TerrainInput) => TerrainInput
