import { nameLayers } from './names'
import type { LandscapeDescription, Rule } from './types'

/** A name that a plant or a layer refers to, and that no plant has. */
export interface AbsentPlant {
  name: string
  /** An error message that names what refers to it, and lists the names that exist. */
  problem: string
}

type Names = boolean | string | readonly string[] | undefined

const listOf = (names: Names) => (typeof names === 'boolean' ? [] : [names ?? []].flat())

/** Returns the names of the plants that a rule follows. */
export const namedByRule = (rule: Rule | undefined): string[] => [
  ...listOf(rule?.canopy?.of),
  ...listOf(rule?.near?.of),
]

export function findAbsentPlants({ layers = [] }: LandscapeDescription): AbsentPlant[] {
  const named = nameLayers(layers)
  const known = new Set(named.flatMap(({ plants }) => plants.map(({ name }) => name)))
  const absent = (names: Names, subject: string) =>
    listOf(names)
      .filter((name) => !known.has(name))
      .map((name) => ({
        name,
        problem: `${subject} "${name}", but no plant has that name. Use one of: ${[...known].join(', ')}.`,
      }))
  return named.flatMap((layer) => [
    ...absent(layer.hides, `the layer "${layer.name}" should hide`),
    ...[layer, ...layer.plants].flatMap(({ name, rule }) => absent(namedByRule(rule), `the rule of "${name}" follows`)),
    ...layer.plants.flatMap((plant) => absent(plant.avoid, `the plant "${plant.name}" should avoid`)),
  ])
}

/** The same landscape, with the absent plants left out of every `avoid`, `hides` and `rule`. */
export function withoutAbsentPlants(description: LandscapeDescription): LandscapeDescription {
  const absent = new Set(findAbsentPlants(description).map(({ name }) => name))
  if (absent.size === 0) return description
  const present = <Given extends Names>(names: Given) =>
    listOf(names).some((name) => absent.has(name)) ? listOf(names).filter((name) => !absent.has(name)) : names
  const presentIn = (rule: Rule | undefined) =>
    rule && {
      ...rule,
      canopy: rule.canopy && { ...rule.canopy, of: present(rule.canopy.of) },
      near: rule.near && { ...rule.near, of: present(rule.near.of) },
    }
  const layers = description.layers!.map((layer) => ({
    ...layer,
    hides: present(layer.hides),
    rule: presentIn(layer.rule),
    plants: layer.plants?.map((plant) => ({ ...plant, avoid: present(plant.avoid), rule: presentIn(plant.rule) })),
  }))
  return { ...description, layers }
}
