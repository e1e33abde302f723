import { smoothAlong, type HeightAt, type Route } from '../earthworks/stations'
import type { Earthwork } from '../ground/Earthwork'
import type { Waters } from '../water/Waters'
import type { RoadNetwork } from './RoadNetwork'

/** Metres by which a road stays above water. */
const CLEARANCE = 0.6
/** A road ignores the ground's bumps that are shorter than this many of its stations. */
const SMOOTHING_STEPS = 9

/** What a road is laid over. */
export interface Subgrade {
  /** The diagonal of a cell of the ground, in metres. */
  cell: number
  heightAt: HeightAt
  plots: Earthwork
  waters: Waters | undefined
}

/** What the height of one station should be, from the weakest wish to the strongest. */
interface Wish {
  height: number
  /** Bounds that it keeps to where the slope allows. */
  floor: number
  ceiling: number
  /** The height that the user has given, or NaN. */
  given: number
  /** Whether smoothing must leave it where it is. */
  isFixed: boolean
}

/** `ramps` has the heights that follow from the `given` ones, or NaN. `isJunction` tells whether a station is in one. */
export function wishesOf(
  route: Route,
  given: number[],
  ramps: number[],
  isJunction: (station: number) => boolean,
  { heightAt, plots, waters }: Subgrade,
): Wish[] {
  const { x, z } = route.course
  const floors = x.map((_, at) => (waters?.levelAt(x[at], z[at]) ?? -Infinity) + CLEARANCE)
  const ground = x.map((_, at) => Math.max(heightAt(x[at], z[at]), floors[at]))
  const smooth = smoothAlong(route, ground, SMOOTHING_STEPS * route.step)
  return ramps.map((ramp, at) => {
    if (!Number.isNaN(ramp))
      return { height: ramp, floor: ramp, ceiling: ramp, given: given[at], isFixed: !Number.isNaN(given[at]) }
    const vertex = { x: x[at], z: z[at], height: ground[at], firmness: 0 }
    plots.shape(vertex)
    // A road keeps to a levelled area, and starts and ends on the ground.
    const isOnPlot = vertex.firmness === 1
    const isFixed = isOnPlot || (at % (ramps.length - 1) === 0 && !isJunction(at))
    const floor = isFixed ? Math.max(isOnPlot ? vertex.height : ground[at], floors[at]) : floors[at]
    return { height: smooth[at], floor, ceiling: isFixed ? floor : Infinity, given: NaN, isFixed }
  })
}

/** Moves a profile between two others, or midway between them where they cross. All three keep to the limits. */
function between(heights: Float64Array, floors: Float64Array, ceilings: Float64Array): Float64Array {
  return heights.map((height, at) => {
    const [floor, ceiling] = [floors[at], ceilings[at]]
    return (Math.min(Math.max(height, floor), ceiling) + Math.max(Math.min(height, ceiling), floor)) / 2
  })
}

/** Returns the height of each station, or else the first whose given height cannot be reached. */
export function solveProfile(
  network: RoadNetwork,
  wishes: Wish[],
): Float64Array | { unreachable: number; highest: number } {
  const over = (read: (wish: Wish) => number) => network.lowestOver(Float64Array.from(wishes, read))
  const under = (read: (wish: Wish) => number) => network.highestUnder(Float64Array.from(wishes, read))
  const highest = under(({ given }) => (Number.isNaN(given) ? Infinity : given))
  const unreachable = wishes.findIndex(({ given }, at) => given > highest[at] + 1e-6)
  if (unreachable >= 0) return { unreachable, highest: highest[unreachable] }

  // Where the ground is too steep to follow, the mean of two profiles shares the difference between cut and fill.
  const cut = under(({ height }) => height)
  const balanced = over(({ height }) => height).map((fill, at) => (fill + cut[at]) / 2)
  const floors = over(({ floor }) => floor)
  const ceilings = under(({ ceiling }) => ceiling)
  const lowest = over(({ given }) => (Number.isNaN(given) ? -Infinity : given))
  const heights = between(between(balanced, floors, ceilings), lowest, highest)
  network.smooth(heights, (station) => wishes[station].isFixed)
  return heights
}
