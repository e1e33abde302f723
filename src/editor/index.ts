export { TerrainControls, type TerrainControlsProps } from './TerrainControls'
