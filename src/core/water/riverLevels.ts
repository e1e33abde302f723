import { findContacts } from '../earthworks/findContacts'
import { smoothAlong, type Route } from '../earthworks/stations'

/**
 * Near a lake, a sea or a confluence, a river's level differs from that water's by at most this times the squared
 * distance.
 */
const APPROACH = 0.01

export interface RiverDraft extends Route {
  name: string
  /** The highest level at which the ground holds the water at each station. */
  spillLevels: Float64Array
  /** The level of the lake at each station, or NaN. */
  lakes: Float64Array
}

/** Two stations of different rivers that must have one level: a river and a station of each. */
type Confluence = [number, number, number, number]

function findConfluences(rivers: RiverDraft[]): Confluence[] {
  return findContacts(rivers)
    .filter(({ route, otherRoute }) => route !== otherRoute)
    .flatMap(({ route, station, otherRoute, segment: { index } }) =>
      [index, index + 1].map((other): Confluence => [route, station, otherRoute, other]),
    )
}

/** Spreads the lowest values downstream, or the highest values upstream, through confluences too. */
function propagate(way: 'downstream' | 'upstream', values: Float64Array[], confluences: Confluence[]): Float64Array[] {
  const pick = way === 'downstream' ? Math.min : Math.max
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false
    for (const own of values) {
      if (way === 'downstream') for (let at = 1; at < own.length; at++) own[at] = pick(own[at], own[at - 1])
      else for (let at = own.length - 2; at >= 0; at--) own[at] = pick(own[at], own[at + 1])
    }
    for (const [a, i, b, j] of confluences) {
      hasChanged ||= values[a][i] !== values[b][j]
      values[a][i] = values[b][j] = pick(values[a][i], values[b][j])
    }
  }
  return values
}

/** Returns levels that follow the ground downhill and never rise, with the resulting steps smoothed. */
function descend(river: RiverDraft): Float64Array {
  let level = Infinity
  const { spillLevels, lakes } = river
  const steps = spillLevels.map(
    (spillLevel, at) => (level = Number.isNaN(lakes[at]) ? Math.min(level, spillLevel) : lakes[at]),
  )
  return smoothAlong(river, steps, 6 * river.step)
}

/** Flattens a river before each lake, sea or confluence that it enters, so that it does not end in a step. */
function easeIntoPools({ along }: RiverDraft, levels: Float64Array, isPool: (station: number) => boolean): void {
  for (let at = along.length - 1, pool = -1; at >= 0; at--) {
    if (isPool(at)) pool = at
    const distance = along[pool] - along[at]
    if (pool >= 0) levels[at] = Math.min(levels[at], levels[pool] + APPROACH * distance * distance)
  }
}

/** Returns the lowest levels at which a river may leave its lakes. */
function outletLevels({ along, lakes }: RiverDraft): Float64Array {
  let last = -1
  return lakes.map((level, at) => {
    if (!Number.isNaN(level)) last = at
    const distance = along[at] - along[last]
    return last < 0 ? -Infinity : lakes[last] - APPROACH * distance * distance
  })
}

/** Sets each river's levels. They never rise along its path, and equal those of the waters that it meets. */
export function solveRiverLevels(rivers: RiverDraft[], seaLevel: number): void {
  const confluences = findConfluences(rivers)
  const lakeLevels = (otherwise: number) =>
    rivers.map(({ lakes }) => lakes.map((level) => (Number.isNaN(level) ? otherwise : level)))
  const lakesAbove = propagate('downstream', lakeLevels(Infinity), confluences)
  const lakesBelow = propagate('upstream', lakeLevels(-Infinity), confluences)
  rivers.forEach(({ name }, river) => {
    const at = lakesBelow[river].findIndex((level, station) => level > lakesAbove[river][station])
    if (at < 0) return
    const [from, to] = [lakesAbove[river][at], lakesBelow[river][at]].map((level) => level.toFixed(2))
    throw new Error(
      `Sward: the river "${name}" would run uphill, from a lake at ${from} m into one at ${to} m. A river flows from the first point of its path to the last: reverse the path, or change a lake's level.`,
    )
  })

  const levels = propagate(
    'downstream',
    rivers.map((river, index) => descend(river).map((level, at) => Math.min(level, lakesAbove[index][at]))),
    confluences,
  )
  const pools = rivers.map(({ lakes }, river) =>
    lakes.map((lake, at) => +(!Number.isNaN(lake) || levels[river][at] <= seaLevel)),
  )
  for (const [a, i, b, j] of confluences) pools[a][i] = pools[b][j] = 1
  rivers.forEach((river, index) => easeIntoPools(river, levels[index], (at) => pools[index][at] > 0))
  propagate('downstream', levels, confluences)

  const floors = propagate('upstream', rivers.map(outletLevels), confluences)
  rivers.forEach(({ course: { y } }, river) =>
    y.forEach((_, at) => {
      y[at] = Math.max(Math.min(Math.max(levels[river][at], floors[river][at]), lakesAbove[river][at]), seaLevel)
    }),
  )
}
