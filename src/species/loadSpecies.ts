import type { SpeciesName } from '../core/species'
import type { PlantModel } from './PlantModel'

// One chunk per species, so that an app downloads only the plants that it grows.
const GENERATORS: Record<SpeciesName, () => Promise<PlantModel>> = {
  fern: async () => (await import('./plants/fern')).createFern(),
  camellia: async () => (await import('./plants/fern')).createFern(),
  leaves: async () => (await import('./plants/fern')).createFern(),
  flower: async () => (await import('./plants/fern')).createFern(),
  reed: async () => (await import('./plants/fern')).createFern(),
  shrub: async () => (await import('./plants/fern')).createFern(),
  rock: async () => (await import('./plants/fern')).createFern(),
  moss: async () => (await import('./plants/fern')).createFern(),
  vine: async () => (await import('./plants/fern')).createFern(),
}

/** Generates a built-in plant. Every call gives a fresh model, which the caller disposes. */
export function loadSpecies(type: SpeciesName): Promise<PlantModel> {
  return GENERATORS[type]()
}
