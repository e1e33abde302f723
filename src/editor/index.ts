export { Brush, type BrushProps } from './brush/Brush'
export { TerrainControls, type TerrainControlsProps } from './TerrainControls'
