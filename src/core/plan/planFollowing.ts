import { namedByRule } from '../description/absentPlants'
import { hasTooManyWithin } from './checkNeighbours'
import type { CoveragePlan, LayerPlan, PlantPlan } from './Plan'

/**
 * Checks the `canopy` and `near` rules, and returns the names of all the plants that they depend on. By default a layer
 * with such a rule does not hide the plants that any layer depends on, since that would be circular.
 */
export function planFollowing(layers: LayerPlan[], plants: PlantPlan[]): string[] {
  const followedBy = ({ rule, within }: CoveragePlan): string[] => [
    ...namedByRule(rule),
    ...(within === undefined ? [] : followedBy(layers[within])),
  ]
  const followers = layers.filter((layer) => followedBy(layer).length > 0)
  const dependenciesOf = (owners: (LayerPlan | PlantPlan)[]) => {
    const reached = new Set<string>()
    const visit = (name: string, chain: string[]) => {
      if (chain.includes(name))
        throw new Error(
          `Sward: rules run in a circle (${[...chain, name].join(' → ')}). Remove one link, or move a plant out of the layer that follows it.`,
        )
      const plant = plants.find((candidate) => candidate.name === name)
      if (!plant || reached.has(name)) return
      const decisive = [plant, layers[plant.layer], ...followers.filter(({ hides }) => hides?.includes(name))]
      for (const other of [...plant.avoid, ...decisive.flatMap(followedBy)]) visit(other, [...chain, name])
      reached.add(name)
    }
    for (const name of owners.flatMap(followedBy)) visit(name, [])
    return [...reached]
  }
  for (const { name, rule } of [...followers, ...plants]) {
    const reach = rule?.near?.distance.findLast((metres) => metres < Number.MAX_VALUE) ?? 0
    const tooDense = plants.find(
      (plant) => [rule?.near?.of].flat().includes(plant.name) && hasTooManyWithin(plant, reach),
    )
    if (tooDense)
      throw new Error(
        `Sward: the rule of "${name}" finds too many of "${tooDense.name}" within ${reach} m. Lower near.distance, or use canopy.`,
      )
  }
  const dependencies = dependenciesOf(followers)
  for (const follower of followers) {
    const below = plants.filter(({ layer }) => layer < layers.indexOf(follower)).map(({ name }) => name)
    follower.hides ??= below.filter((name) => !dependencies.includes(name))
  }
  return dependenciesOf([...followers, ...plants])
}
