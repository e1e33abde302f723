import { memoize } from '../memoize'
import type { Planned } from '../plan/Plan'
import type { Planting } from '../planting/Planting'
import type { CandidateId } from '../populations/Candidates'
import { SURVEYED } from '../populations/Survey'
import { World } from '../World'
import { parsePlantId } from './channels'
import type { Entry } from './EditIndex'
import type { Change, PlantEdit, StrokeEdit } from './editTypes'

/** Facts about the landscape that an edit was made on. They keep its meaning the same when the description changes. */
export type Anchor = Partial<Pick<PlantEdit, 'id' | 'at'> & Pick<StrokeEdit, 'density'>>

/** A plant still counts as the removed one within this many metres. Stored positions are rounded to half of that. */
const TOLERANCE = 2e-4

export const uneditedWorld = memoize((base: Planned) => new World(base.plan, base.assets))

function positionOfPlant(planting: Planting, id: CandidateId): [x: number, z: number] | undefined {
  const square = planting.boundsOf(id)
  const middle = (min: number, max: number) => Math.round((min + max) * 5000) / 10_000 + 0
  return square && [middle(square.minX, square.maxX), middle(square.minZ, square.maxZ)]
}

/** Whether the plant with this id stands at `at`. Under another seed, the same id belongs to a plant somewhere else. */
export function standsAt(planting: Planting, id: CandidateId, at: readonly number[]): boolean {
  return positionOfPlant(planting, id)?.every((value, axis) => Math.abs(value - at[axis]) <= TOLERANCE) ?? false
}

/** Counts the removals that name a plant which the plan does not place. Under the wrong seed, many do. */
export function countMisses(entries: Entry[], base: Planned): number {
  return entries.filter(({ change, target }) => {
    if (!base.plan.plants.some(({ name }) => name === target.name)) return false
    const planting = uneditedWorld(base).planting(target.name!)
    const square = planting.boundsOf(parsePlantId((change as PlantEdit).id)[1])
    let isMissing = true
    if (square) planting.forEachPlantIgnoringNeighbours(square, planting.plan.density, () => (isMissing = false))
    return isMissing
  }).length
}

/** Returns the anchor for a change that lacks one, if it needs one and the plant is in the plan. */
export function missingAnchor(change: Change, name: string, base: Planned): Anchor | undefined {
  const plant = base.plan.plants.find((each) => each.name === name)
  if (!plant) return undefined
  if (change.type === 'stroke') {
    const { population, density } = plant
    const isAmongPoints = change.mode === 'add' && population.technique === 'points' && population.count > 0
    return isAmongPoints && change.density === undefined ? { density } : undefined
  }
  const [writtenName, id] = parsePlantId(change.id)
  // A surveyed plant's id holds its position already.
  if (change.at || id[0] <= SURVEYED) return undefined
  const planting = uneditedWorld(base).planting(name)
  const stableId = planting.population.stableId?.(id)
  if (stableId) return { id: [writtenName, ...stableId].join(':') }
  const at = positionOfPlant(planting, id)
  return at && { at }
}
