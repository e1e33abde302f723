import type { Contact } from '../earthworks/findContacts'
import { directionAt, type Route } from '../earthworks/stations'

/**
 * The slope across a road that a bend or a junction may cause, as rise over run. The docs promise at most 3%, and the
 * ground's triangles add some of their own.
 */
const CROSSFALL = 0.011
/** How much the slope may grow from one station to the next, on the way out of a level stretch. */
const SLOPE_CHANGE = 0.02

/** The length of the difference of two unit directions, which is nearly the angle between them. */
function turnBetween([ax, az]: number[], [bx, bz]: number[]): number {
  return Math.sqrt((ax - bx) * (ax - bx) + (az - bz) * (az - bz))
}

/** Lowers the limits, one for each segment, where the route bends. */
export function limitBends(route: Route, limits: Float64Array): void {
  const { along, step } = route
  const [radius] = route.course.radius
  const last = limits.length - 1
  const steepest = limits.slice()
  const directions = Array.from(limits, (_, segment) => directionAt(route, segment))
  const segmentsAround = (station: number, reach: number) => {
    let [from, to] = [station - 1, station]
    while (from > 0 && along[station] - along[from] < reach) from--
    while (to < last && along[to + 1] - along[station] < reach) to++
    return [from, to]
  }
  for (let station = 1; station <= last; station++) {
    // At a corner the two legs share their ground, so one leg's climb tilts the other.
    const turn = turnBetween(directions[station - 1], directions[station])
    const halfTangent = turn / Math.sqrt(Math.max(4 - turn * turn, 1e-9))
    const limit = CROSSFALL / (halfTangent * (1 + 3 * halfTangent))
    const [first, end] = segmentsAround(station, radius * (0.5 + Math.min(halfTangent, 2)))
    for (let at = first; at <= end; at++) limits[at] = Math.min(limits[at], limit)

    // The inner edge of a curve is shorter than the centre line, and so steeper.
    const [from, to] = segmentsAround(station, 0.5 * radius)
    const curvature = turnBetween(directions[from], directions[to]) / Math.max(along[to] - along[from], step)
    const innerShare = Math.max(1 - radius * curvature, 0.05)
    for (let at = from; at <= to; at++) limits[at] = Math.min(limits[at], steepest[at] * innerShare)
  }
}

/** Lowers the limits where roads meet at an angle. Roads that run side by side may climb together. */
export function limitJunctions(routes: Route[], contacts: Contact[], limits: Float64Array[]): void {
  for (const { route, station, otherRoute, segment } of contacts) {
    const [directionX, directionZ] = directionAt(routes[route], station)
    const limit = CROSSFALL / Math.abs(directionX * segment.directionZ - directionZ * segment.directionX)
    const own = Math.min(station, limits[route].length - 1)
    limits[route][own] = Math.min(limits[route][own], limit)
    limits[otherRoute][segment.index] = Math.min(limits[otherRoute][segment.index], limit)
  }
}

/** Lowers the limits where a profile has a kink, and returns whether it has any. */
export function limitKinks({ along }: Route, heights: Float64Array, limits: Float64Array): boolean {
  const slopeOf = (at: number) => (heights[at + 1] - heights[at]) / (along[at + 1] - along[at])
  let hasKink = false
  for (let at = 1; at < limits.length; at++) {
    const [before, after] = [slopeOf(at - 1), slopeOf(at)]
    if (Math.abs(after - before) <= 1.4 * SLOPE_CHANGE) continue
    const limit = (before * after > 0 ? Math.min(Math.abs(before), Math.abs(after)) : 0) + SLOPE_CHANGE / 2
    for (const segment of [at - 1, at]) limits[segment] = Math.min(limits[segment], limit)
    hasKink = true
  }
  return hasKink
}

/** Makes the limits change gradually, so that a level stretch leads into a climb by a curve. */
export function easeLimits({ along, step }: Route, limits: Float64Array): void {
  const change = (at: number) => (SLOPE_CHANGE * (along[at + 1] - along[at])) / step
  for (let at = 1; at < limits.length; at++) limits[at] = Math.min(limits[at], limits[at - 1] + change(at))
  for (let at = limits.length - 2; at >= 0; at--) limits[at] = Math.min(limits[at], limits[at + 1] + change(at))
}
