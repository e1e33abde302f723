import * as v from 'valibot'
import { oneOf, optionalFields, validate } from '../description/fields'
import { validateRegion } from '../description/validateRegion'
import { areaOf, EVERYWHERE, intersect, type Region } from '../region'
import type { Site } from '../Site'
import type { World } from '../World'
import { searchPieces } from './searchPieces'

export interface CountOptions {
  /** Counts only this part of the map. Plants that grow without end need it. @defaultValue all of the map */
  region?: Region
  /** Counts only the plants that belong to this layer, or stand on it. @defaultValue all layers */
  layer?: string
}

export interface PlantCount {
  name: string
  /** It is exact, except for large fields of grass, whose blades are estimated from a sample. */
  count: number
  /** For grass: the m² that it would cover at its full density. */
  area?: number
}

/** About this many blades are a large enough sample for an error below 0.5%. */
const SAMPLE_BLADES = 200_000
/** Limits the count to about half a minute. */
const MAX_CANDIDATES = 1e8

/** Counts each plant of a world. `isKept` can narrow the region to a shape that is not a rectangle on the map. */
export function countPlants(world: World, options: CountOptions, isKept = (_: Site) => true): PlantCount[] {
  const names = world.plan.layers.map(({ name }) => name)
  validate(optionalFields({ region: v.any(), layer: oneOf(names) }), options, 'countPlants')
  if (options.region) validateRegion(options.region, 'countPlants')
  const layer = names.indexOf(options.layer!)
  const coverage = world.coverages[layer]
  const within = intersect(options.region ?? EVERYWHERE, coverage?.extent() ?? EVERYWHERE)

  // Every plant is checked before any is counted, so that a refusal comes at once.
  const searches = world.plan.plants.map(({ name, kind, density, population }) => {
    const planting = world.planting(name)
    const region = intersect(within, planting.extent())
    const area = density && areaOf(region)
    const limit = kind === 'grass' && area < Infinity ? Math.min(density, SAMPLE_BLADES / area) : density
    const expected = population.technique === 'points' && !planting.field.paint ? 0 : area * limit
    if (expected > MAX_CANDIDATES)
      throw new Error(
        `Sward: countPlants() cannot count "${name}", which grows too far. Give it a smaller region or layer.`,
      )
    return { planting, limit, pieces: area ? searchPieces(region, expected) : [] }
  })

  return searches.map(({ planting, limit, pieces }) => {
    const { plan } = planting
    let count = 0
    for (const piece of pieces)
      planting.forEachPlant(piece, limit, (site) => {
        if ((!coverage || plan.layer === layer || coverage.at(site) > 0.5) && isKept(site)) count++
      })
    const area = count && count / limit
    return { name: plan.name, count: Math.round(area * plan.density), ...(plan.kind === 'grass' && { area }) }
  })
}
