import { cosDegrees } from '../angles'
import type { Road } from '../description/types'
import { findContacts } from '../earthworks/findContacts'
import { planBanks } from '../earthworks/planBanks'
import { checkLength, roundHeight, stepFor, traceRoute, type Route } from '../earthworks/stations'
import type { Course } from '../plan/EarthworksPlan'
import { mix } from '../scalar'
import { solveProfile, heightGoalsOf, type RoadGround } from './profile'
import { RoadNetwork } from './RoadNetwork'
import { easeLimits, limitBends, limitJunctions, limitKinks } from './slopeLimits'

const DEFAULT_MAX_SLOPE = 10
/** A road is planned to this share of its limit, since a triangle can be a little steeper than the line across it. */
const SLOPE_MARGIN = 0.92

export interface NamedRoad {
  road: Road
  /** Names it in an error. */
  label: string
}

export const maxSlopeOf = ({ grade }: Road) =>
  (typeof grade === 'object' ? grade.maxSlope : undefined) ?? DEFAULT_MAX_SLOPE

/** The heights that the user has given, at the stations of their points. The others are NaN. */
function givenHeights({ path }: Road, { points }: Route): number[] {
  return points.map((point, at) => (point !== points[at - 1] && path[point].length === 3 ? path[point][1] : NaN))
}

/** Like `givenHeights`, with a straight climb between two points in a row that both have a height. */
function givenRamps(given: number[], { points, along }: Route): number[] {
  const ramps = [...given]
  for (let from = 0, to = 1; to < points.length; to++) {
    if (points[to] === points[from]) continue
    for (let at = from + 1; at < to; at++)
      ramps[at] = mix(given[from], given[to], (along[at] - along[from]) / (along[to] - along[from]))
    from = to
  }
  return ramps
}

function slopeLimitsOf(road: Road, route: Route, ramps: number[]): Float64Array {
  const tangent = Math.abs(cosDegrees(90 - maxSlopeOf(road))) / cosDegrees(maxSlopeOf(road))
  // Between two given heights there is no margin, so that they may use the whole of `maxSlope`.
  const limits = Float64Array.from(ramps.slice(1), (next, at) =>
    Number.isNaN(ramps[at] + next) ? SLOPE_MARGIN * tangent : tangent,
  )
  limitBends(route, limits)
  return limits
}

function impossibleHeight({ road, label }: NamedRoad, point: number, reachable: number): Error {
  return new Error(
    `Sward: path[${point}] of ${label} is at ${road.path[point][1]} m, but from the other heights the road can only climb to ${Math.floor(reachable * 100) / 100} m there, at a maxSlope of ${maxSlopeOf(road)}° and with level bends and junctions. Lower the point, lengthen the road or raise maxSlope.`,
  )
}

/** Finds the heights of all roads together, so that they agree where they meet. */
export function planRoads(roads: NamedRoad[], roadGround: RoadGround): Course[] {
  const { cell, heightAt } = roadGround
  const paths = roads.map(({ road }) => ({ path: road.path, step: stepFor(road.width, cell) }))
  checkLength('roads', paths)
  const routes = paths.map(({ path, step }) => traceRoute(path, step))
  // Vertices up to a cell outside the road are graded too, so that every triangle that touches it is level across.
  routes.forEach(({ course }, at) => course.radius.fill(roads[at].road.width / 2 + cell))
  const given = routes.map((route, at) => givenHeights(roads[at].road, route))
  const ramps = routes.map((route, at) => givenRamps(given[at], route))

  const contacts = findContacts(routes)
  const limits = routes.map((route, at) => slopeLimitsOf(roads[at].road, route, ramps[at]))
  limitJunctions(routes, contacts, limits)
  const connect = () => {
    routes.forEach((route, at) => easeLimits(route, limits[at]))
    return new RoadNetwork(routes, limits, contacts)
  }
  const network = connect()
  const { starts, links } = network
  const goals = routes.flatMap((route, at) =>
    heightGoalsOf(route, given[at], ramps[at], (end) => links.has(starts[at] + end), roadGround),
  )
  const first = solveProfile(network, goals)
  if ('unreachable' in first) {
    const route = starts.filter((start) => start <= first.unreachable).length - 1
    throw impossibleHeight(roads[route], routes[route].points[first.unreachable - starts[route]], first.highest)
  }
  // A climb at the limit leaves no slack for rounding a kink, so a second try makes room, if the given heights allow it.
  const kinked = routes.filter((route, at) => limitKinks(route, first.subarray(starts[at]), limits[at]))
  const second = kinked.length > 0 ? solveProfile(connect(), goals) : first
  const heights = 'unreachable' in second ? first : second

  return routes.map((route, at) => {
    route.course.y.set(heights.subarray(starts[at], starts[at] + route.along.length).map(roundHeight))
    planBanks(route, roads[at].road.bank, heightAt, cell)
    return route.course
  })
}
