import type { NamedLayer } from '../description/names'
import type { WaterDescription } from '../description/types'
import { cellDiagonal } from '../ground/cellDiagonal'
import type { Earthwork } from '../ground/Earthwork'
import { Heightfield } from '../ground/Heightfield'
import { LevelledAreas } from '../ground/LevelledAreas'
import { Shape } from '../layers/Shape'
import type { EarthworksPlan } from '../plan/EarthworksPlan'
import type { Assets, GroundPlan, HeightfieldPlan } from '../plan/Plan'
import { EVERYWHERE } from '../region'
import { planRoads, type NamedRoad } from '../roads/planRoads'
import { sameData } from '../sameData'
import { clamp } from '../scalar'
import { Site } from '../Site'
import { planWater, planWaterOnSurface } from '../water/planWater'
import { Waters } from '../water/Waters'
import { LOOK_PROPS, validateWater } from '../water/waterSchema'
import { isRoad } from './needsEarthworks'
import type { HeightAt } from './stations'

/** Every change of a prop makes a new plan, so the last few results are kept: one for each terrain of a usual page. */
const KEPT_PLANS = 4
let recent: { input: unknown; plan: EarthworksPlan }[] = []

/** A point off the ground takes the height of its edge. */
function heightReader(plan: HeightfieldPlan, seed: number, assets: Assets, earthworks: Earthwork[]): HeightAt {
  const ground = new Heightfield(plan, seed, assets, earthworks)
  const { minX, minZ, maxX, maxZ } = plan.bounds ?? EVERYWHERE
  const site = new Site()
  return (x, z) => {
    site.x = clamp(x, minX, maxX)
    site.z = clamp(z, minZ, maxZ)
    ground.fillSite(site)
    return site.y
  }
}

/** Works out the levels of the water, and then the heights of the roads, which pass over it. */
export function planEarthworks(
  ground: GroundPlan,
  seed: number,
  assets: Assets,
  layers: readonly NamedLayer[],
  water: readonly WaterDescription[] = [],
): EarthworksPlan {
  const roads = layers.flatMap(({ name, areas = [] }) =>
    areas.flatMap((road, index): NamedRoad[] =>
      isRoad(road) ? [{ road, label: `areas[${index}] of the layer "${name}"` }] : [],
    ),
  )
  const levelled = layers.flatMap(({ areas = [] }) => areas.filter((area) => area.level !== undefined))
  validateWater(water)
  const input = [ground, seed, levelled, roads, water]
  const known = recent.find((entry) => sameData(entry.input, input, LOOK_PROPS))
  if (known) return known.plan

  const plan: EarthworksPlan = {}
  if (ground.kind === 'surface') {
    if (roads.length > 0)
      throw new Error(`Sward: ${roads[0].label} has a grade, but a surface is shaped by you. Remove the grade.`)
    plan.water = planWaterOnSurface(water, seed)
  } else {
    const cell = cellDiagonal(ground.lattice)
    const levelledAreas = new LevelledAreas(
      levelled.map((area) => Shape.fromArea(area)),
      cell,
    )
    const groundUnder = (waters?: Waters) =>
      heightReader(ground, seed, assets, waters ? [levelledAreas, waters] : [levelledAreas])
    if (water.length > 0) plan.water = planWater(water, seed, cell, groundUnder)
    const waters = plan.water && new Waters(plan.water)
    if (roads.length > 0) plan.roads = planRoads(roads, { cell, levelledAreas, waters, heightAt: groundUnder(waters) })
  }
  recent = [{ input, plan }, ...recent.slice(0, KEPT_PLANS - 1)]
  return plan
}
