import type { SpeciesName } from '../core/species'
import type { PlantModel } from './PlantModel'

// Each species is its own chunk, so that an app downloads only the plants that it uses.
const GENERATORS: Record<SpeciesName, () => Promise<{ default(): Promise<PlantModel> }>> = {
  fern: () => import('./plants/fern'),
  camellia: () => import('./plants/camellia'),
  leaves: () => import('./plants/leaves'),
  flower: () => import('./plants/flower'),
  reed: () => import('./plants/reed'),
  lupin: () => import('./plants/lupin'),
  heather: () => import('./plants/heather'),
  cottongrass: () => import('./plants/cottongrass'),
  taro: () => import('./plants/taro'),
  shrub: () => import('./trees/species/shrub'),
  thorn: () => import('./trees/species/thorn'),
  hedge: () => import('./plants/hedge'),
  rock: () => import('./plants/rock'),
  moss: () => import('./plants/moss'),
  vine: () => import('./plants/vine'),
  spruce: () => import('./trees/species/spruce'),
  pine: () => import('./trees/species/pine'),
  oak: () => import('./trees/species/oak'),
  beech: () => import('./trees/species/beech'),
  birch: () => import('./trees/species/birch'),
  acacia: () => import('./trees/species/acacia'),
  palm: () => import('./trees/species/palm'),
  kapok: () => import('./trees/species/kapok'),
  banana: () => import('./trees/species/banana'),
  deadwood: () => import('./trees/species/deadwood'),
}

/** Generates a built-in plant. Every call gives a fresh model, which the caller disposes. */
export async function loadSpecies(type: SpeciesName): Promise<PlantModel> {
  return (await GENERATORS[type]()).default()
}
