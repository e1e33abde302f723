export type * from './core/description/types'
export type { Region } from './core/region'
export type { SpeciesName } from './core/species'
export { Clearing, type ClearingProps } from './react/Clearing'
export { useTerrain, useTiles } from './react/context'
export { Foliage, type FoliageProps, type PlantEvent } from './react/Foliage'
export { GrassLayer, type GrassLayerProps } from './react/GrassLayer'
export { Scatter, type ScatterProps } from './react/Scatter'
export { Terrain } from './react/Terrain'
export { TerrainLayer, type TerrainLayerProps } from './react/TerrainLayer'
export type { TerrainProps } from './react/terrainProps'
export { Wind } from './react/Wind'
export type { TerrainHandle, TerrainStats } from './render/engine/TerrainHandle'
export type { WindProps } from './render/WindState'
export type { PatchTile, TileState } from './streaming/store'
export { CloudShadows } from './react/CloudShadows'
export { OverdrawView, type OverdrawViewProps } from './react/OverdrawView'
export { StaticShadows } from './react/StaticShadows'
export type { StaticShadowsProps } from './render/sky/Baking'
export type { CloudShadowsProps } from './render/sky/Clouds'
export type { PresetName } from './core/presets'
export { Trample } from './react/Trample'
export type { TrampleProps } from './render/trample/Treading'
export type {
  BrushOptions,
  BrushPoint,
  Edit,
  PaintMode,
  PaintOptions,
  Stroke,
  UnappliedEdits,
} from './core/edits/editTypes'
export type { HeightfieldData, TrimeshData } from './core/ground/colliders'
export { usePlants, type UsePlantsOptions } from './react/usePlants'
export { CascadedShadows, type CascadedShadowsProps } from './react/CascadedShadows'
