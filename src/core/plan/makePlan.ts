import type { LoadedFiles } from '../description/files'
import { isPainted } from '../description/layerLook'
import { nameLayers } from '../description/names'
import type { LandscapeDescription } from '../description/types'
import { needsEarthworks } from '../earthworks/needsEarthworks'
import type { Surface } from '../ground/SurfaceData'
import { hashText } from '../hash'
import { optionalCode } from '../optionalCode'
import { checkNeighbours } from './checkNeighbours'
import type { Assets, LayerPlan, Planned, PlantPlan } from './Plan'
import { planGround } from './planGround'
import { planMask } from './planMask'
import { planParts } from './planParts'
import { planPlant } from './planPlant'

function outerIndex(earlier: { name: string }[], within: string, name: string): number {
  const index = earlier.findIndex((layer) => layer.name === within)
  if (index >= 0) return index
  throw new Error(
    `Sward: the layer "${name}" is within "${within}", but no layer before it has that name. Put one first.`,
  )
}

function checkHidden(layers: LayerPlan[], plants: PlantPlan[]): void {
  for (const { name, layer } of plants) {
    const below = layers.slice(0, layer + 1).find(({ hides }) => hides?.includes(name))
    if (below)
      throw new Error(
        `Sward: the layer "${below.name}" should hide "${name}", which is not below it. Move the plant to an earlier layer.`,
      )
  }
}

/**
 * Turns a description that passed `validateLandscape` into a plan, and checks the rules that involve several fields.
 */
export function makePlan(description: LandscapeDescription, files: LoadedFiles, surface?: Surface): Planned {
  const assets: Assets = new Map()
  const ground = planGround(description, files, assets, surface)
  const context = { ground, files, assets, surface }
  const named = nameLayers(description.layers ?? [])
  const layers = named.map((layer, index) => {
    const { name, rule, mask, areas, on, within, hides = true } = layer
    if (surface && areas?.some((area) => area.level !== undefined)) {
      throw new Error(
        `Sward: the layer "${name}" has an area with a level, but a surface is shaped by you. Remove level.`,
      )
    }
    return {
      name,
      painted: isPainted(layer),
      rule,
      mask: planMask(mask, name, context),
      areas,
      within: within === undefined ? undefined : outerIndex(named.slice(0, index), within, name),
      on: planParts(context, { name, on }),
      hides: hides === true ? undefined : [hides || []].flat(),
    }
  })
  const plants = named.flatMap((layer, index) =>
    layer.plants.map((plant) => ({ ...planPlant(plant, index, context), on: planParts(context, layer, plant) })),
  )
  // In React an avoided plant may be suspended or unmounted for now, so unknown names are ignored.
  const names = new Set(plants.map(({ name }) => name))
  for (const plant of plants) plant.avoid = plant.avoid.filter((name) => names.has(name))
  checkNeighbours(plants)
  checkHidden(layers, plants)
  const followsPlants = [...layers, ...plants].some(({ rule }) => rule?.canopy ?? rule?.near)
  const followed = followsPlants ? optionalCode.planFollowing!(layers, plants) : []
  // Hashing the seed as text keeps fractions and numbers beyond 32 bits distinct.
  const seed = hashText(0, String(description.seed ?? 0))
  const earthworks = needsEarthworks(description)
    ? optionalCode.planEarthworks!(ground, seed, assets, named, description.water)
    : undefined
  return {
    plan: { seed, ground, earthworks, layers, plants, followed, clearings: description.clearings ?? [] },
    assets,
    layers: named,
  }
}
