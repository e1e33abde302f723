import type { Named } from '../description/names'
import type { WaterDescription } from '../description/types'
import type { HeightAt } from '../earthworks/stations'
import type { WaterPlan } from '../plan/EarthworksPlan'
import { draftLake, type LakeDraft } from './planLake'
import { spillLevelsOf, lakeAt, planRivers, traceRivers, type TracedRiver } from './planRivers'
import { Waters } from './Waters'
import { kindOf, nameWaters } from './waterSchema'

/** Sorts the waters by kind, each with its place in the description. */
function sortWaters(waters: readonly WaterDescription[]) {
  const numbered = nameWaters(waters).map((water, index): [Named<WaterDescription>, number] => [water, index])
  const ofKind = (kind: string) => numbered.filter(([water]) => kindOf(water) === kind)
  const [sea, second] = ofKind('sea')
  if (second)
    throw new Error(
      `Sward: "${sea[0].name}" and "${second[0].name}" are both seas, and a terrain has one. Give areas to make a lake.`,
    )
  return {
    sea: sea && { index: sea[1], level: sea[0].level ?? 0 },
    lakes: ofKind('lake').filter(([{ areas }]) => areas!.length > 0),
    rivers: ofKind('river'),
  }
}

/** A lake with no level of its own lies no higher than the rivers that feed it. */
function lowerFedLakes(drafts: Map<number, LakeDraft>, rivers: TracedRiver[], still: Waters, heightAt: HeightAt): void {
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false
    for (const river of rivers) {
      let level = Infinity
      spillLevelsOf(river, still.plan.cell, heightAt).forEach((spillLevel, station) => {
        const lake = drafts.get(lakeAt(river, station, still)?.index ?? -1)
        if (lake && !lake.isLevelGiven && lake.level > Math.max(level, still.seaLevel)) {
          lake.level = Math.max(level, still.seaLevel)
          hasChanged = true
        }
        level = lake ? lake.level : Math.min(level, spillLevel)
      })
    }
  }
}

/** `groundUnder` reads the ground as some waters shape it, or as it is without any. */
export function planWater(
  waters: readonly WaterDescription[],
  seed: number,
  cell: number,
  groundUnder: (waters?: Waters) => HeightAt,
): WaterPlan {
  const { sea, lakes, rivers } = sortWaters(waters)
  const traced = traceRivers(rivers, cell)
  const natural = groundUnder()
  const drafts = new Map(lakes.map(([lake, index]) => [index, draftLake(lake, index, cell, natural)]))
  const planStill = () => ({
    seed,
    cell,
    sea,
    lakes: [...drafts.values()].map(({ at, level }) => at(level)),
    rivers: [],
  })
  if (traced.length === 0) return planStill()
  lowerFedLakes(drafts, traced, new Waters(planStill()), natural)
  const still = new Waters(planStill())
  return { ...still.plan, rivers: planRivers(traced, still, groundUnder(still)) }
}

/** A surface cannot be dug, so its water only fills what is low already. */
export function planWaterOnSurface(waters: readonly WaterDescription[], seed: number): WaterPlan {
  const { sea, lakes, rivers } = sortWaters(waters)
  if (rivers.length > 0)
    throw new Error(
      `Sward: the river "${rivers[0][0].name}" cannot carve a surface, which is shaped by you. Model its channel, and fill that with areas and a level.`,
    )
  const plans = lakes.map(([lake, index]) => {
    if (lake.level === undefined || lake.depth)
      throw new Error(
        `Sward: the lake "${lake.name}" cannot dig into a surface, which is shaped by you. Model its bed, give it a level, and give it no depth.`,
      )
    return draftLake({ ...lake, depth: 0 }, index, 0, () => 0).at(lake.level)
  })
  return { seed, cell: 0, sea, lakes: plans, rivers: [] }
}
