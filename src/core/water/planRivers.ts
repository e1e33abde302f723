import type { Named } from '../description/names'
import type { WaterDescription } from '../description/types'
import { planBanks } from '../earthworks/planBanks'
import {
  checkLength,
  heightsBeside,
  smoothAlong,
  stepFor,
  traceRoute,
  type HeightAt,
  type Route,
} from '../earthworks/stations'
import type { RiverPlan } from '../plan/EarthworksPlan'
import { clamp, mix, saturate } from '../scalar'
import type { Lake } from './Lake'
import { solveRiverLevels, type RiverDraft } from './riverLevels'
import { FREEBOARD, LEAST_HALF_WIDTH, rimWidth } from './WaterBody'
import type { Waters } from './Waters'

export const DEFAULT_RIVER_WIDTH = 6

/** A river with its stations and its width, but no levels yet. */
export interface TracedRiver extends Route {
  river: Named<WaterDescription>
  index: number
}

const widthsOf = ({ width = DEFAULT_RIVER_WIDTH }: WaterDescription) =>
  typeof width === 'number' ? [width, width] : width

export function traceRivers(rivers: [Named<WaterDescription>, index: number][], cell: number): TracedRiver[] {
  const paths = rivers.map(([river]) => ({ path: river.path!, step: stepFor(Math.max(...widthsOf(river)), cell) }))
  checkLength('rivers', paths)
  return rivers.map(([river, index], at) => {
    const route = traceRoute(paths[at].path, paths[at].step)
    const [source, mouth] = widthsOf(river)
    const halfWidths = route.along.map((along) => mix(source, mouth, along / route.along.at(-1)!) / 2)
    route.course.radius.set(halfWidths.map((half) => Math.max(half, LEAST_HALF_WIDTH * cell) + rimWidth(cell)))
    return { ...route, river, index }
  })
}

/** Returns the highest level at which the ground holds the water at each station. */
export function spillLevelsOf(route: Route, cell: number, heightAt: HeightAt): Float64Array {
  const { x, z, radius } = route.course
  return x.map((_, at) => {
    const sides = heightsBeside(route, at, radius[at] - rimWidth(cell), heightAt)
    return Math.min(heightAt(x[at], z[at]), ...sides) - 1.4 * FREEBOARD
  })
}

/** Returns the lake whose rim the channel reaches at a station, sampled there. */
export function lakeAt({ course: { x, z, radius } }: Route, station: number, lakes: Waters): Lake | undefined {
  const reach = radius[station] - rimWidth(lakes.plan.cell)
  const found = lakes.found.slice(0, lakes.findNear(x[station], z[station], reach)) as Lake[]
  return found.sort((a, b) => a.edge - b.edge)[0]
}

/** `still` has the sea and the lakes, and `heightAt` reads the ground as they have shaped it. */
export function planRivers(traced: TracedRiver[], still: Waters, heightAt: HeightAt): RiverPlan[] {
  const { cell } = still.plan
  const drafts = traced.map((route): RiverDraft => {
    const lakes = route.course.x.map((_, at) => lakeAt(route, at, still)?.level ?? NaN)
    return { ...route, name: route.river.name, spillLevels: spillLevelsOf(route, cell, heightAt), lakes }
  })
  solveRiverLevels(drafts, still.seaLevel)

  return traced.map((route) => {
    const { course, along, river, index, step } = route
    const { x, z, y } = course
    planBanks(route, river.bank, heightAt, cell)
    const halfWidths = course.radius.map((radius) => radius - rimWidth(cell))
    const speeds = y.map((_, at) => {
      const from = Math.min(at, y.length - 2)
      return river.speed ?? Math.min(0.6 + (14 * (y[from] - y[from + 1])) / (along[from + 1] - along[from]), 4)
    })
    const current = halfWidths.map((half, at) => {
      const lake = lakeAt(route, at, still)
      const intoLake = lake ? -lake.edge / Math.min(half, 0.5 * lake.shelf) : 0
      return saturate(1 - Math.max(intoLake, still.seaLevel - heightAt(x[at], z[at])))
    })
    return {
      ...course,
      index,
      depth: halfWidths.map((half) => river.depth ?? clamp(half / 3.5, 0.3, 4)),
      speed: smoothAlong(route, speeds, 3 * step),
      current,
      wander: river.wander ?? Math.max(...widthsOf(river)) / 7,
    }
  })
}
