import type { SpeciesName } from '../core/species'
import type { PlantModel } from './PlantModel'

// Each species is its own chunk, so that an app downloads only the plants that it uses.
const GENERATORS: Record<SpeciesName, () => Promise<PlantModel>> = {
  fern: async () => (await import('./plants/fern')).createFern(),
  camellia: async () => (await import('./plants/camellia')).createCamellia(),
  leaves: async () => (await import('./plants/leaves')).createLeaves(),
  flower: async () => (await import('./plants/flower')).createFlower(),
  reed: async () => (await import('./plants/reed')).createReed(),
  shrub: async () => (await import('./plants/shrub')).createShrub(),
  rock: async () => (await import('./plants/rock')).createRock(),
  moss: async () => (await import('./plants/moss')).createMoss(),
  vine: async () => (await import('./plants/vine')).createVine(),
}

/** Generates a built-in plant. Every call gives a fresh model, which the caller disposes. */
export function loadSpecies(type: SpeciesName): Promise<PlantModel> {
  return GENERATORS[type]()
}
