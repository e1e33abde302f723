export type * from './description/types'
export { createLandscape, type Landscape } from './Landscape'
export type { Region } from './region'
export type { SpeciesName } from './species'
