import type { LoadedFiles } from '../description/files'
import { nameLayers } from '../description/names'
import type { LandscapeDescription } from '../description/types'
import type { SurfaceMesh } from '../ground/SurfaceMesh'
import { hashText } from '../hash'
import type { Assets, Plan, PlantPlan } from './Plan'
import { planGround } from './planGround'
import { planMask } from './planMask'
import { planPlant } from './planPlant'

function checkAvoidance(plants: PlantPlan[]): void {
  const cleared = new Set<PlantPlan>()
  const visit = (plant: PlantPlan, chain: string[]) => {
    if (chain.includes(plant.name)) {
      throw new Error(
        `Sward: avoid runs in a circle (${[...chain, plant.name].join(' → ')}). Remove one link; minSpacing keeps a plant from its own kind.`,
      )
    }
    if (cleared.has(plant)) return
    for (const name of plant.avoid) {
      const other = plants.find((candidate) => candidate.name === name)
      const subject = `Sward: the plant "${plant.name}" should avoid "${name}"`
      if (!other)
        throw new Error(
          `${subject}, but no plant has that name. Use one of: ${plants.map((each) => each.name).join(', ')}.`,
        )
      visit(other, [...chain, plant.name])
      if (other.footprint === 0)
        throw new Error(`${subject}, which has no footprint. Give "${name}" a footprint, in metres.`)
    }
    cleared.add(plant)
  }
  for (const plant of plants) visit(plant, [])
}

/** Expects a description that passed `validateLandscape`, and checks what spans several of its fields. */
export function makePlan(
  description: LandscapeDescription,
  files: LoadedFiles,
  surface?: SurfaceMesh,
): { plan: Plan; assets: Assets } {
  const assets: Assets = new Map()
  const ground = planGround(description, files, assets, surface)
  const context = { ground, files, assets }
  const named = nameLayers(description.layers ?? [])
  const layers = named.map(({ name, color, map, rule, mask, areas }) => {
    if (surface && (color !== undefined || map !== undefined || areas?.some((area) => area.level !== undefined))) {
      throw new Error(
        `Sward: the layer "${name}" has a color, map or level, but a surface is drawn and shaped by you. Remove it; the layer still places and hides plants.`,
      )
    }
    return { name, painted: color !== undefined || map !== undefined, rule, mask: planMask(mask, name, context), areas }
  })
  const plants = named.flatMap((layer, index) => layer.plants.map((plant) => planPlant(plant, index, context)))
  checkAvoidance(plants)
  // Through text, so that fractions and numbers beyond 32 bits are seeds of their own.
  const seed = hashText(0, String(description.seed ?? 0))
  return { plan: { seed, ground, layers, plants, clearings: description.clearings ?? [] }, assets }
}
