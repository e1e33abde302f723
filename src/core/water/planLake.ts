import { cosDegrees } from '../angles'
import type { Outline, WaterDescription } from '../description/types'
import { bankWidth } from '../earthworks/Banks'
import { heightsBeside, traceRoute, type HeightAt } from '../earthworks/stations'
import { Shape } from '../layers/Shape'
import { pathLength } from '../paths'
import type { LakePlan } from '../plan/EarthworksPlan'
import { clamp, mix } from '../scalar'
import { FREEBOARD } from './WaterBody'

/** About this many points of each outline are read to find the height of its rim. */
const RIM_SAMPLES = 48
/** A polygon's width is measured on a grid with this many points a side. */
const GRID_SAMPLES = 15

function rimHeights(area: Outline, heightAt: HeightAt): number[] {
  if ('center' in area) {
    const { center, radius } = area
    return Array.from({ length: RIM_SAMPLES }, (_, at) => (360 * at) / RIM_SAMPLES - 180).map((angle) =>
      heightAt(center[0] + radius * cosDegrees(angle), center[1] + radius * cosDegrees(angle - 90)),
    )
  }
  const [path, offset] = 'path' in area ? [area.path, area.width / 2] : [[...area.polygon, area.polygon[0]], 0]
  const route = traceRoute(path, pathLength(path) / RIM_SAMPLES + 0.01)
  return route.along.flatMap((_, station) => heightsBeside(route, station, offset, heightAt))
}

function inradiusOf(area: Outline): number {
  if ('center' in area) return area.radius
  if ('path' in area) return area.width / 2
  const shape = Shape.fromArea(area)
  const { minX, minZ, maxX, maxZ } = shape.bounds
  let inradius = 0
  for (let at = 0; at < GRID_SAMPLES * GRID_SAMPLES; at++) {
    const [u, v] = [at % GRID_SAMPLES, Math.floor(at / GRID_SAMPLES)].map((index) => (index + 0.5) / GRID_SAMPLES)
    inradius = Math.max(inradius, shape.depthAt(mix(minX, maxX, u), mix(minZ, maxZ, v)))
  }
  return inradius
}

/**
 * A polygon or a path is a shore that the user has drawn, so it wanders little. A circle only gives a place and a size,
 * so it wanders more.
 */
function defaultWander(areas: readonly Outline[], inradius: number): number {
  const isRound = areas.every((area) => 'center' in area)
  return isRound ? inradius * clamp(inradius / 280, 1 / 8, 0.3) : Math.min(inradius / 8, 12)
}

/**
 * A lake before any river is planned. A river that feeds it may still lower `level`, and `at` plans it at the final
 * one.
 */
export interface LakeDraft {
  level: number
  isLevelGiven: boolean
  at(level: number): LakePlan
}

export function draftLake(lake: WaterDescription, index: number, cell: number, heightAt: HeightAt): LakeDraft {
  const areas = lake.areas!
  const rim = areas.flatMap((area) => rimHeights(area, heightAt)).sort((a, b) => a - b)
  const inradii = areas.map(inradiusOf).sort((a, b) => a - b)
  const [inradius] = inradii
  const { depth = clamp(inradii.at(-1)! / 6, 0.5, 8) } = lake
  const { wander = depth > 0 && inradius > 2 * cell ? defaultWander(areas, inradius) : 0 } = lake
  return {
    // On a slope, a quarter of the rim is built up and the rest is dug out. A lake that digs nothing must not spill.
    level: lake.level ?? (depth > 0 ? rim[rim.length >> 2] - 1.4 * FREEBOARD : rim[0]),
    isLevelGiven: lake.level !== undefined,
    at(level) {
      const { bank = bankWidth(Math.max(level - rim[0], rim.at(-1)! - level), cell) } = lake
      return { index, areas, level, depth, inradius, wander, bank: depth > 0 ? bank : 0 }
    },
  }
}
