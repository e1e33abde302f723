import { widestFootprint } from '../planting/traits'
import { clusterMean } from '../populations/clusters'
import type { PlantPlan } from './Plan'

/** Building a tile also places the neighbours around it, so their number needs a limit. */
const MAX_NEIGHBOURS = 10_000

/** Whether a circle of `reach` metres would hold more of the plant than a tile can afford to place. */
export function hasTooManyWithin({ density, population }: PlantPlan, reach: number): boolean {
  if (population.technique === 'points') return false
  const overlap = population.technique === 'cluster' ? Math.max(1, clusterMean(population)) : 1
  return density * overlap * Math.PI * reach * reach > MAX_NEIGHBOURS
}

/**
 * Throws if an `avoid` is circular or names a plant with no footprint, or if a plant has too many neighbours to check.
 * Every avoided name must be one of the plants.
 */
export function checkNeighbours(plants: PlantPlan[]): void {
  const visited = new Set<PlantPlan>()
  const visit = (plant: PlantPlan, chain: string[]) => {
    if (chain.includes(plant.name)) {
      throw new Error(
        `Sward: avoid runs in a circle (${[...chain, plant.name].join(' → ')}). Remove one link; minSpacing keeps a plant from its own kind.`,
      )
    }
    if (visited.has(plant)) return
    for (const name of plant.avoid) {
      const other = plants.find((candidate) => candidate.name === name)!
      const subject = `Sward: the plant "${plant.name}" should avoid "${name}"`
      visit(other, [...chain, plant.name])
      if (other.footprint === 0)
        throw new Error(`${subject}, which has no footprint. Give "${name}" a footprint, in metres.`)
    }
    visited.add(plant)
  }
  for (const plant of plants) visit(plant, [])

  // In reverse order each plant comes before those that it avoids, so its margin is known when theirs are computed.
  const margins = new Map<string, number>()
  for (const plant of [...visited].reverse()) {
    const margin = margins.has(plant.name) ? margins.get(plant.name)! + widestFootprint(plant) : 0
    for (const name of plant.avoid) margins.set(name, Math.max(margin, margins.get(name) ?? 0))
    if (!hasTooManyWithin(plant, margin + plant.minSpacing)) continue
    throw new Error(
      `Sward: the plant "${plant.name}" has more than ${MAX_NEIGHBOURS} neighbours within ${margin + plant.minSpacing} m, the reach of ${margin > 0 ? 'footprints and minSpacing' : 'its minSpacing'}. Lower its density, or that reach.`,
    )
  }
}
