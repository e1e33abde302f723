export { Terrain } from './react/Terrain'
export type * from './core/description/types'
export type { Region } from './core/region'
export type { SpeciesName } from './core/species'
export { Clearing, type ClearingProps } from './features/clearing/Clearing'
export { useTerrain, useTiles } from './react/context'
export { Foliage, type FoliageProps, type PlantEvent } from './features/foliage/Foliage'
export { GrassLayer, type GrassLayerProps } from './features/grass/GrassLayer'
export { Scatter, type ScatterProps } from './features/scatter/Scatter'
export { TerrainLayer, type TerrainLayerProps } from './react/TerrainLayer'
export type { TerrainProps } from './react/terrainProps'
export { Wind } from './react/Wind'
export type { TerrainHandle, TerrainStats } from './engine/handle/TerrainHandle'
export type { WindProps } from './engine/environment/WindState'
export type { PatchTile, TileState } from './streaming/store'
export { CloudShadows } from './features/clouds/CloudShadows'
export { OverdrawView, type OverdrawViewProps } from './features/overdraw/OverdrawView'
export { StaticShadows } from './features/bakedLight/StaticShadows'
export type { StaticShadowsProps } from './features/bakedLight/BakedLight'
export type { CloudShadowsProps } from './features/clouds/Clouds'
export type { PresetName } from './core/presets'
export { Trample } from './features/trample/Trample'
export type { TrampleProps } from './features/trample/TrampleProps'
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
export { CascadedShadows } from './features/cascadedShadows/CascadedShadows'
export type { CascadedShadowsProps } from './features/cascadedShadows/Cascades'
export { setKtx2TranscoderPath } from './features/foliage/gltf/transcoderPath'
export { WalkControls, type WalkControlsProps } from './features/walk/WalkControls'
export type { CountOptions, PlantCount } from './core/planting/countPlants'
export { readSurface } from './features/surface/SurfaceCopy'
export { Daylight, type DaylightProps } from './features/daylight/Daylight'
export type { DaylightHandle } from './features/daylight/daylightHandle'
export { Water, type WaterProps } from './features/water/Water'
