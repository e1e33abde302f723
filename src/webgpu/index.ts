export * from '../index'
export type { ColorHook, DisplacementHook, NodeShaderProps } from '../backends/webgpu/hooks/tslHookTypes'
// These take the place of the exports of the same names.
export { Foliage, type FoliageProps } from './Foliage'
export { GrassLayer, type GrassLayerProps } from './GrassLayer'
export { Terrain } from './Terrain'
export { Daylight } from './Daylight'
export { CascadedShadows } from './CascadedShadows'
export type { CascadedShadowsProps } from '../features/cascadedShadows/tsl/NodeCascades'
