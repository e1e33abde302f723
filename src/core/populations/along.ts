import { yawToward } from '../angles'
import type { AlongPopulation, SurveyedPoint, SurveyedPosition } from '../description/types'
import { mapDistance } from '../paths'
import { mix } from '../scalar'

const MAX_PLANTS = 1_000_000
/** A row's corner is cut off where it would lie more than twice its offset from the path's corner. */
const SHARPEST_MITRE = 0.5

/** A position on the map, with a height if the path gives one, and the metres from the line's start. */
interface LinePoint {
  x: number
  y: number | undefined
  z: number
  distance: number
}

function withDistances(positions: readonly SurveyedPosition[]): LinePoint[] {
  const line: LinePoint[] = []
  for (const position of positions) {
    const [x, z, last] = [position[0], position.at(-1)!, line.at(-1)]
    const step = last ? mapDistance([last.x, last.z], position) : 0
    const y = position.length === 3 ? position[1] : undefined
    if (!last || step > 0) line.push({ x, y, z, distance: (last?.distance ?? 0) + step })
  }
  return line
}

const toPosition = (x: number, y: number | undefined, z: number): SurveyedPosition =>
  y === undefined ? [x, z] : [x, y, z]

const isClosed = (line: LinePoint[]) => line.length > 2 && line[0].x === line.at(-1)!.x && line[0].z === line.at(-1)!.z

/** The line that runs `offset` metres to the right of this one. */
function offsetLine(line: LinePoint[], offset: number): LinePoint[] {
  const rights = line.slice(1).map(({ x, z, distance }, at) => {
    const length = distance - line[at].distance
    return [(line[at].z - z) / length, (x - line[at].x) / length]
  })
  const wraps = isClosed(line)
  return withDistances(
    line.flatMap(({ x, y, z }, at) => {
      const before = rights[at - 1] ?? rights.at(wraps ? -1 : 0)
      const after = rights[at] ?? rights.at(wraps ? 0 : -1)
      const mitre = 1 + before[0] * after[0] + before[1] * after[1]
      const sides =
        mitre < SHARPEST_MITRE ? [before, after] : [before.map((part, axis) => (part + after[axis]) / mitre)]
      return sides.map(([sideX, sideZ]) => toPosition(x + offset * sideX, y, z + offset * sideZ))
    }),
  )
}

/** Returns a function that gives the line's point at a distance. The distances must not decrease. */
function pointReader(line: LinePoint[]): (distance: number) => SurveyedPosition {
  let at = 1
  return (distance) => {
    while (at < line.length - 1 && line[at].distance < distance) at++
    const [from, to] = [line[at - 1], line[at]]
    const share = (distance - from.distance) / (to.distance - from.distance)
    const y = from.y === undefined || to.y === undefined ? undefined : mix(from.y, to.y, share)
    return toPosition(mix(from.x, to.x, share), y, mix(from.z, to.z, share))
  }
}

function countOn(line: LinePoint[], spacing: number): number {
  const steps = line.at(-1)!.distance / spacing
  // The end of a closed line is its start, which has a plant already.
  return isClosed(line) ? Math.max(1, Math.round(steps)) : Math.floor(steps + 1e-9) + 1
}

function plantRow(line: LinePoint[], spacing: number): SurveyedPoint[] {
  const [behind, here, ahead] = [pointReader(line), pointReader(line), pointReader(line)]
  // A plant follows the chord around it, so that a hedge rounds a bend smoothly.
  const reach = Math.min(spacing / 2, 0.5)
  return Array.from({ length: countOn(line, spacing) }, (_, index) => {
    const distance = index * spacing
    const [from, to] = [behind(distance - reach), ahead(distance + reach)]
    return { position: here(distance), heading: yawToward(to[0] - from[0], to.at(-1)! - from.at(-1)!) }
  })
}

/** The same population always gives the same list, so that the tiles built from it stay valid. */
const cache = new WeakMap<AlongPopulation, SurveyedPoint[]>()

/** Turns an `along` population into surveyed points. `name` is the plant's, for errors. */
export function pointsAlong(population: AlongPopulation, name: string): SurveyedPoint[] {
  if (cache.has(population)) return cache.get(population)!
  const { path, spacing, offset = 0 } = population
  const line = withDistances(path)
  const rows = line.length > 1 ? [offset].flat().map((metres) => offsetLine(line, metres)) : []
  if (rows.length === 0 || rows.some((row) => row.length < 2))
    throw new Error(`Sward: the plant "${name}" is along a path with no length. Give the path two different points.`)
  const count = rows.reduce((sum, row) => sum + countOn(row, spacing), 0)
  if (count > MAX_PLANTS)
    throw new Error(
      `Sward: the plant "${name}" has ${count} places along its path; the limit is a million. Widen its spacing.`,
    )
  const points = rows.flatMap((row) => plantRow(row, spacing))
  cache.set(population, points)
  return points
}
