import type { Range, Rule } from '../description/types'
import { memoize } from '../memoize'
import { NearestPlants } from '../planting/NearestPlants'
import type { Planting } from '../planting/Planting'
import { spanOf } from '../planting/traits'
import { grow, type Region } from '../region'
import { edgeRamp, saturate } from '../scalar'
import type { Site } from '../Site'
import type { World } from '../World'
import type { RuleTerm } from './rules'

const DEFAULT_CROWN_RADIUS = 4
/** A wood's edge is this many crown radii wide, even where its trees end at a sharp line. */
const EDGE_RADII = 4

/** Returns the share of the ground that discs cover, if their areas add up to `depth`. It is close to 1 − e^−depth. */
const coverOf = (depth: number) => 1 - 1 / (1 + depth * (1 + depth * (0.5 + depth / 6)))

/** The x, y, z and blur at which each plant's density was last estimated, and the result. */
const lastDensityOf = memoize((_: Planting) => new Float64Array(5).fill(NaN))

/**
 * Returns a function that estimates the plants on one square metre around a site, without placing them. Several rules
 * usually follow the same plant, and ask about the same site in turn.
 */
function densityOf(planting: Planting): (site: Site, blur: number) => number {
  const { plan, field, population } = planting
  const last = lastDensityOf(planting)
  return (site, blur) => {
    if (site.x === last[0] && site.y === last[1] && site.z === last[2] && blur === last[3]) return last[4]
    const share = population.at(site)
    last[4] = share > 0 || field.paint ? plan.density * field.blurredAt(site, blur, share) : 0
    last[0] = site.x
    last[1] = site.y
    last[2] = site.z
    last[3] = blur
    return last[4]
  }
}

/**
 * Returns a function that maps the plants which a rule names. It is lazy, because a world makes its layers before its
 * plants. Names that no plant has are ignored, as in `avoid`.
 */
function lazyMapPlants<Item>(world: World, of: string | readonly string[], create: (planting: Planting) => Item) {
  let items: Item[] | undefined
  const isNamed = ({ name }: { name: string }) => [of].flat().includes(name)
  return () => (items ??= world.plan.plants.filter(isNamed).map(({ name }) => create(world.planting(name))))
}

function signatureOf(planting: Planting, region: Region, reach: number): string {
  const signature = planting.signature(grow(region, reach))
  return signature === 'bare' ? '' : planting.plan.density + signature
}

const isSurveyed = ({ plan }: Planting) => plan.population.technique === 'points'

export function canopyTerm({ canopy, feather }: Rule, world: World): RuleTerm | undefined {
  if (!canopy) return undefined
  const [min, max] = canopy.cover
  // No cover lies beyond 0 or 1, so those limits are not edges.
  const range: Range = [min > 0 ? min : -Infinity, max < 1 ? max : Infinity]
  const crowns = lazyMapPlants(world, canopy.of, (planting) => {
    const { sizes, horizontalScale } = planting.plan.traits
    const [smallest, largest] = spanOf(horizontalScale)
    const own = sizes && sizes.reduce((sum, size) => sum + size[1], 0) / sizes.length
    const radius = canopy.radius ?? (own ? (own * (smallest + largest)) / 2 : DEFAULT_CROWN_RADIUS)
    return {
      planting,
      radius,
      densityAt: densityOf(planting),
      surveyed: isSurveyed(planting) ? new NearestPlants(planting, 2 * radius) : undefined,
    }
  })
  return {
    feather: feather?.canopy ?? 0.2,
    depthAt(site) {
      let depth = 0
      for (const { densityAt, radius, surveyed } of crowns()) {
        // Trees are spread more evenly than at random, so they cover as much as 1.5 times as many random ones would.
        if (!surveyed) depth += 1.5 * Math.PI * radius * radius * densityAt(site, EDGE_RADII * radius)
        else depth += 3 * saturate(1 - surveyed.distanceTo(site) / (2 * radius))
      }
      return Math.min(coverOf(depth) - range[0], range[1] - coverOf(depth))
    },
    gradientAt: () => 0.05,
    // Cover is level inside a wood, so a blend that widened with the map's texels would change it there too.
    blurAt: () => 0,
    signature: (region) =>
      crowns()
        .map(({ planting, radius }) => signatureOf(planting, region, EDGE_RADII * radius))
        .join(),
  }
}

export function nearTerm({ near, feather: { near: feather = 1 } = {} }: Rule, world: World): RuleTerm | undefined {
  if (!near) return undefined
  const [min, max] = near.distance
  const isOpen = max >= Number.MAX_VALUE
  const reach = (isOpen ? min : max) + feather / 2 + 1
  const plants = lazyMapPlants(world, near.of, (planting) => ({
    planting,
    densityAt: densityOf(planting),
    nearest: new NearestPlants(planting, reach),
  }))
  const depthAt = (site: Site) => {
    let distance = reach
    for (const { nearest } of plants()) distance = Math.min(distance, nearest.distanceTo(site))
    return Math.min(min > 0 ? distance - min : Infinity, max - distance)
  }
  return {
    feather,
    depthAt,
    gradientAt: () => 1,
    coverageAt(site, blur) {
      // Where a map's texel holds many plants, placing them all would be slow, and their mean looks the same.
      let isCoarse = false
      for (const { planting } of plants()) isCoarse ||= !isSurveyed(planting) && planting.plan.density * blur * blur > 1
      if (!isCoarse) return edgeRamp(depthAt(site), Math.min(Math.max(feather, blur), feather + 2))
      let depth = 0
      for (const { planting, densityAt } of plants())
        if (!isSurveyed(planting)) depth += Math.PI * densityAt(site, blur)
      return (isOpen ? 1 : coverOf(depth * max * max)) - coverOf(depth * min * min)
    },
    signature: (region) =>
      plants()
        .map(({ planting }) => signatureOf(planting, region, reach))
        .join(),
  }
}
