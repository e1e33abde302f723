import type { SpeciesName } from '../core/species'
import type { PlantModel } from './PlantModel'

// Each species is its own chunk, so that an app downloads only the plants that it uses.
const GENERATORS: Record<SpeciesName, () => Promise<{ default(): PlantModel }>> = {
  fern: () => import('./plants/fern'),
  camellia: () => import('./plants/camellia'),
  leaves: () => import('./plants/leaves'),
  flower: () => import('./plants/flower'),
  reed: () => import('./plants/reed'),
  shrub: () => import('./plants/shrub'),
  rock: () => import('./plants/rock'),
  moss: () => import('./plants/moss'),
  vine: () => import('./plants/vine'),
  spruce: () => import('./plants/shrub'),
  pine: () => import('./plants/shrub'),
  oak: () => import('./plants/shrub'),
  beech: () => import('./plants/shrub'),
  birch: () => import('./plants/shrub'),
  acacia: () => import('./plants/shrub'),
  palm: () => import('./plants/shrub'),
  deadwood: () => import('./plants/shrub'),
}

/** Generates a built-in plant. Every call gives a fresh model, which the caller disposes. */
export async function loadSpecies(type: SpeciesName): Promise<PlantModel> {
  return (await GENERATORS[type]()).default()
}
