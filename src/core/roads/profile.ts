import { smoothAlong, type HeightAt, type Route } from '../earthworks/stations'
import type { Earthwork } from '../ground/Earthwork'
import type { Waters } from '../water/Waters'
import type { RoadNetwork } from './RoadNetwork'

/** Metres by which a road stays above water. */
const CLEARANCE = 0.6
/** A road ignores the ground's bumps that are shorter than this many of its stations. */
const SMOOTHING_STEPS = 9

/** The ground as levelled areas and water have shaped it, before any road. */
export interface RoadGround {
  /** The diagonal of a cell of the ground, in metres. */
  cell: number
  heightAt: HeightAt
  levelledAreas: Earthwork
  waters: Waters | undefined
}

/** What the height of one station should be. The fields are in rising order of priority. */
interface HeightGoal {
  height: number
  /** Bounds that it keeps to where the slope allows. */
  floor: number
  ceiling: number
  /** The height that the user has given, or NaN. */
  given: number
  /** Whether smoothing must leave it where it is. */
  isFixed: boolean
}

/**
 * Returns a goal for each station. `given` has the user's heights, and `ramps` also has the straight climbs between
 * them. Both are NaN elsewhere.
 */
export function heightGoalsOf(
  route: Route,
  given: number[],
  ramps: number[],
  isJunction: (station: number) => boolean,
  { heightAt, levelledAreas, waters }: RoadGround,
): HeightGoal[] {
  const { x, z } = route.course
  const floors = x.map((_, at) => (waters?.levelAt(x[at], z[at]) ?? -Infinity) + CLEARANCE)
  const ground = x.map((_, at) => Math.max(heightAt(x[at], z[at]), floors[at]))
  const smooth = smoothAlong(route, ground, SMOOTHING_STEPS * route.step)
  return ramps.map((ramp, at) => {
    if (!Number.isNaN(ramp))
      return { height: ramp, floor: ramp, ceiling: ramp, given: given[at], isFixed: !Number.isNaN(given[at]) }
    const vertex = { x: x[at], z: z[at], height: ground[at], firmness: 0 }
    levelledAreas.shape(vertex)
    // A road keeps to a levelled area, and starts and ends on the ground.
    const isLevelled = vertex.firmness === 1
    const isFixed = isLevelled || (at % (ramps.length - 1) === 0 && !isJunction(at))
    const floor = isFixed ? Math.max(isLevelled ? vertex.height : ground[at], floors[at]) : floors[at]
    return { height: smooth[at], floor, ceiling: isFixed ? floor : Infinity, given: NaN, isFixed }
  })
}

/**
 * Clamps a profile between two others, or puts it midway where they cross. If all three keep to the slope limits, so
 * does the result.
 */
function between(heights: Float64Array, floors: Float64Array, ceilings: Float64Array): Float64Array {
  return heights.map((height, at) => {
    const [floor, ceiling] = [floors[at], ceilings[at]]
    return (Math.min(Math.max(height, floor), ceiling) + Math.max(Math.min(height, ceiling), floor)) / 2
  })
}

/** Returns the height of each station, or else the first whose given height cannot be reached. */
export function solveProfile(
  network: RoadNetwork,
  goals: HeightGoal[],
): Float64Array | { unreachable: number; highest: number } {
  const over = (read: (goal: HeightGoal) => number) => network.lowestOver(Float64Array.from(goals, read))
  const under = (read: (goal: HeightGoal) => number) => network.highestUnder(Float64Array.from(goals, read))
  const highest = under(({ given }) => (Number.isNaN(given) ? Infinity : given))
  const unreachable = goals.findIndex(({ given }, at) => given > highest[at] + 1e-6)
  if (unreachable >= 0) return { unreachable, highest: highest[unreachable] }

  // Where the ground is too steep to follow, the mean of two profiles shares the difference between cut and fill.
  const cut = under(({ height }) => height)
  const balanced = over(({ height }) => height).map((fill, at) => (fill + cut[at]) / 2)
  const floors = over(({ floor }) => floor)
  const ceilings = under(({ ceiling }) => ceiling)
  const lowest = over(({ given }) => (Number.isNaN(given) ? -Infinity : given))
  const heights = between(between(balanced, floors, ceilings), lowest, highest)
  network.smooth(heights, (station) => goals[station].isFixed)
  return heights
}
