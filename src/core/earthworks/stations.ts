import { mapDistance, pathLength, type Path } from '../paths'
import type { Course } from '../plan/EarthworksPlan'
import { mix } from '../scalar'

/** All roads together, and all rivers together, may have this many stations. */
const MAX_STATIONS = 400_000
/** Metres. Points that are closer together than this are one. */
const SAME_PLACE = 1e-3

/** A course while it is being planned. */
export interface Route<Line extends Course = Course> {
  /** The stations: points a few metres apart along the centre line, at which heights are solved. */
  course: Line
  /** Metres from the start to each station. */
  along: number[]
  /** For each station, the index of the path's point that it lies at or after. */
  points: number[]
  /** Metres between stations, at most. */
  step: number
}

/** Reads the height of the ground before the earthwork that is being planned. */
export type HeightAt = (x: number, z: number) => number

/**
 * Returns the metres between stations. Stations closer than the ground's cells would add nothing, and a wide course
 * needs fewer, since it cannot bend sharply.
 */
export function stepFor(width: number, cell: number): number {
  return Math.max(1.05 * cell, width / 3, 0.5)
}

/** Refuses paths that are too long, before any memory is taken for them. */
export function checkLength(what: string, paths: { path: Path; step: number }[]): void {
  const metres = paths.reduce((sum, { path }) => sum + pathLength(path), 0)
  const stations = paths.reduce((sum, { path, step }) => sum + pathLength(path) / step, 0)
  if (stations <= MAX_STATIONS) return
  const [given, most] = [metres, (metres * MAX_STATIONS) / stations].map((length) => Math.floor(length / 1000))
  throw new Error(
    `Sward: the ${what} are ${given} km long in all, and this ground takes up to ${most} km. Give only those near the viewer, or check that the points are in metres.`,
  )
}

/**
 * Places stations along a path. Each stretch between two points is divided separately, so that moving one point leaves
 * the other stretches' stations where they are.
 */
export function traceRoute(path: Path, step: number): Route {
  const [x, z, along, points] = [[path[0][0]], [path[0].at(-1)!], [0], [0]]
  path.forEach((point, index) => {
    const [fromX, fromZ, start, last] = [x.at(-1)!, z.at(-1)!, along.at(-1)!, points.at(-1)!]
    const length = mapDistance([fromX, fromZ], point)
    const hasHeight = point.length === 3
    if (length < SAME_PLACE) {
      const isClash = hasHeight && path[last].length === 3 && path[last][1] !== point[1]
      // A course needs two stations, and two heights at one place must both be checked.
      if (isClash || (index === path.length - 1 && x.length === 1)) {
        x.push(fromX + SAME_PLACE)
        z.push(fromZ)
        along.push(start + SAME_PLACE)
        points.push(index)
      } else if (hasHeight) points[points.length - 1] = index
      return
    }
    if (length < step / 4 && !hasHeight && index < path.length - 1) return
    const pieces = Math.ceil(length / step)
    for (let piece = 1; piece <= pieces; piece++) {
      x.push(mix(fromX, point[0], piece / pieces))
      z.push(mix(fromZ, point.at(-1)!, piece / pieces))
      along.push(start + (length * piece) / pieces)
      points.push(piece === pieces ? index : last)
    }
  })
  const [y, radius, bank] = [0, 0, 0].map(() => new Float64Array(x.length))
  return { course: { x: Float64Array.from(x), z: Float64Array.from(z), y, radius, bank }, along, points, step }
}

/** Returns the unit direction of the stretch that starts at a station, or that ends at the last one. */
export function directionAt({ course: { x, z }, along }: Route, station: number): [x: number, z: number] {
  const from = Math.max(0, Math.min(station, x.length - 2))
  const length = along[from + 1] - along[from]
  return [(x[from + 1] - x[from]) / length, (z[from + 1] - z[from]) / length]
}

/** Returns the ground's heights `offset` metres to the left and to the right of a station. */
export function heightsBeside(route: Route, station: number, offset: number, heightAt: HeightAt): number[] {
  const [x, z] = [route.course.x[station], route.course.z[station]]
  const [directionX, directionZ] = directionAt(route, station)
  return [-offset, offset].map((side) => heightAt(x + side * directionZ, z - side * directionX))
}

/** Heights are rounded to this many steps a metre, so that a change fades out completely along a course. */
const HEIGHT_STEPS = 2 ** 16

export const roundHeight = (height: number) => Math.round(height * HEIGHT_STEPS) / HEIGHT_STEPS

/** Averages values over `reach` metres to each side. The window narrows toward the ends, which keep their values. */
export function smoothAlong({ along }: Route, values: ArrayLike<number>, reach: number): Float64Array {
  const last = along.length - 1
  return Float64Array.from(along, (middle, station) => {
    const half = Math.min(reach, middle, along[last] - middle) + SAME_PLACE
    let [sum, total, at] = [0, 0, station]
    while (at > 0 && middle - along[at - 1] < half) at--
    for (; at <= last && along[at] - middle < half; at++) {
      const weight =
        (half - Math.abs(along[at] - middle)) * (along[Math.min(at + 1, last)] - along[Math.max(at - 1, 0)])
      sum += weight * values[at]
      total += weight
    }
    return roundHeight(sum / total)
  })
}
