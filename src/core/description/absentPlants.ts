import { nameLayers } from './names'
import type { LandscapeDescription } from './types'

/** A name in a plant's `avoid` that no plant has. */
export interface AbsentPlant {
  name: string
  /** An error message that names the plant that avoids it, and lists the names that exist. */
  problem: string
}

function namedPlants({ layers = [] }: LandscapeDescription) {
  return nameLayers(layers).flatMap((layer) => layer.plants)
}

export function findAbsentPlants(description: LandscapeDescription): AbsentPlant[] {
  const plants = namedPlants(description)
  const names = new Set(plants.map(({ name }) => name))
  return plants.flatMap((plant) =>
    [plant.avoid ?? []]
      .flat()
      .filter((name) => !names.has(name))
      .map((name) => ({
        name,
        problem: `the plant "${plant.name}" should avoid "${name}", but no plant has that name. Use one of: ${[...names].join(', ')}.`,
      })),
  )
}

/** The same landscape, with the absent plants left out of every `avoid`. */
export function withoutAbsentPlants(description: LandscapeDescription): LandscapeDescription {
  const absent = new Set(findAbsentPlants(description).map(({ name }) => name))
  if (absent.size === 0) return description
  const layers = description.layers!.map((layer) => ({
    ...layer,
    plants: layer.plants?.map((plant) => {
      const avoid = [plant.avoid ?? []].flat()
      return avoid.some((name) => absent.has(name))
        ? { ...plant, avoid: avoid.filter((name) => !absent.has(name)) }
        : plant
    }),
  }))
  return { ...description, layers }
}
