import type { Range, Rule, StandsPopulation, ClusterPopulation } from '../description/types'

/** A band of heights whose edges wander, and climb in sheltered hollows as a real tree line does. */
function between(low: number, high: number, shelter = 90): Rule {
  // JSON has no infinity, and biomes must be plain JSON.
  const height: Range = [Math.max(low, -Number.MAX_VALUE), Math.min(high, Number.MAX_VALUE)]
  return { height, heightFrom: 'foot', shelter, scale: 40, ragged: { height: 70 }, feather: { height: 80 } }
}

export const below = (height: number, shelter?: number) => between(-Infinity, height, shelter)
export const above = (height: number, shelter?: number) => between(height, Infinity, shelter)

/**
 * Slopes of more than about this many degrees. The limit wanders by `ragged`, so if that is larger, patches of level
 * ground meet it too.
 */
export function steeperThan(degrees: number, ragged = 6, feather = 7): Rule {
  return { slope: [degrees, 180], ragged: { slope: ragged }, feather: { slope: feather } }
}

const byCanopy = (cover: Range, feather: number) => (trees: string[]) =>
  ({ canopy: { of: trees, cover }, feather: { canopy: feather } }) satisfies Rule

export const under = byCanopy([0.35, 1], 0.35)
export const alongEdgeOf = byCanopy([0.08, 0.38], 0.12)
export const clearOf = byCanopy([0, 0.3], 0.3)
/** Grass thins by degrees under trees, and a few tufts are left in all but the darkest wood. */
export const thinnerUnder = byCanopy([0, 0.48], 0.7)

/** Joins rules, with their feathers and ragged edges. */
export function allOf(...rules: Rule[]): Rule {
  const merged = (key: 'feather' | 'ragged') =>
    rules.some((rule) => rule[key]) && { [key]: Object.assign({}, ...rules.map((rule) => rule[key])) }
  return Object.assign({}, ...rules, merged('feather'), merged('ragged'))
}

export const stands = (cover: number, size: number): StandsPopulation => ({ technique: 'stands', cover, size })

export function clumps(radius: Range, clusterDistance: number, falloff = 0.7): ClusterPopulation {
  return { technique: 'cluster', minClusterRadius: radius[0], maxClusterRadius: radius[1], clusterDistance, falloff }
}
