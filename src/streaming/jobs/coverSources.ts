import { slopeDegrees } from '../../core/angles'
import type { Coverage } from '../../core/layers/Coverage'
import type { Shape } from '../../core/layers/Shape'
import { optionalCode } from '../../core/optionalCode'
import type { PlantPlan } from '../../core/plan/Plan'
import type { Planting } from '../../core/planting/Planting'
import { spanOf } from '../../core/planting/traits'
import { grow, type Region } from '../../core/region'
import { clamp, saturate } from '../../core/scalar'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { sunlightOver, sunSignature } from '../sun/bakedSun'
import { viewOf } from '../ViewPlan'

export const FINE_TEXELS = 129
/** Edges are stored as ramps this many texels wide, from which the shader restores a sharp line. */
const RAMP_TEXELS = 2
/** Edges are sharpened only if a texel is at most this many metres wide. Coarser maps would lose narrow paths. */
const COARSEST_SHARPENED = 0.6

const CLIFF_DEGREES = 11

/** One channel of a ground tile's cover map, such as the coverage of a layer or the density of a grass. */
export interface CoverChannel {
  /**
   * A `tint` channel holds one component of a painted colour, and a `tone` channel a position in a gradient. Both
   * belong to the next `grass` channel.
   */
  kind: 'layer' | 'grass' | 'tint' | 'tone' | 'wet' | 'shade' | 'density'
  name: string
  /** How much to steepen the stored ramp. */
  sharpness: number
}

export interface CoverSource extends CoverChannel {
  /** Changes whenever the values in the region do. */
  signature(): string
  /** Whether it has edges that a coarse map would blur. */
  detailed: boolean
  /**
   * Whether its only edges come from a plant's noise or from a brush. Tiles are not split to sharpen those, since that
   * would take dozens more tiles.
   */
  isSoft?: boolean
  /** Whether its only edges are the wide blends of rules, which need no texel finer than a few metres. */
  isSmooth?: boolean
  at(site: Site): number
}

function hasEdges({ rule, mask, areas, paint, outer }: Coverage): boolean {
  return Boolean(rule ?? mask ?? areas ?? paint) || (outer !== undefined && hasEdges(outer))
}

function isSmooth({ rule, mask, areas, paint, outer }: Coverage): boolean {
  // A term that has its own coverage or extent follows single plants or a shore, whose edges are sharp.
  const isBlended = rule?.terms.every((term) => term.feather && !term.coverageAt && !term.touches) !== false
  return isBlended && !(mask ?? areas ?? paint) && (!outer || isSmooth(outer))
}

/** Returns how much to steepen the ramps of these coverages' edges. Only the edges of areas are stored as exact ramps. */
function sharpnessOf(coverages: Coverage[], blur: number, clearings: readonly Shape[] = []): number {
  const shapes = coverages.flatMap(({ areas }) => areas?.shapes ?? []).concat(clearings)
  const isCrisp = shapes.length > 0 && !coverages.some(({ rule, mask, paint }) => rule ?? mask ?? paint)
  if (!isCrisp || blur > RAMP_TEXELS * COARSEST_SHARPENED) return 1
  return clamp(blur / shapes.reduce((widest, shape) => Math.max(widest, shape.feather), 0), 1, 64)
}

function layerSource(name: string, coverage: Coverage, blur: number): CoverSource {
  return {
    kind: 'layer',
    name,
    sharpness: sharpnessOf([coverage], blur),
    detailed: hasEdges(coverage),
    isSmooth: isSmooth(coverage),
    signature: () => coverage.signature(),
    at: (site) => coverage.at(site, blur),
  }
}

function tintSources({ look }: Planting, near: Region, blur: number): CoverSource[] {
  if (!look.hasTint(near)) return []
  const rgb = [0, 0, 0]
  return [0, 1, 2, 3].map((part) => ({
    kind: 'tint',
    name: String(part),
    sharpness: 1,
    detailed: true,
    isSoft: true,
    signature: () => look.signature(near),
    at: (site) => look.tintAt(site, rgb, blur) * (rgb[part] ?? 1),
  }))
}

/** Tones that are spread at random over the whole gradient need no channel, since the grass's own colour is their mean. */
function toneSources({ plan, traits, salt }: Planting): CoverSource[] {
  const { tone } = plan.traits
  if (String(tone) === '0,1') return []
  const isNoise = typeof tone === 'object' && 'base' in tone
  const [low, high] = spanOf(tone)
  return [
    {
      kind: 'tone',
      name: plan.name,
      sharpness: 1,
      detailed: isNoise,
      isSoft: true,
      signature: () => JSON.stringify([salt, tone]),
      at: isNoise ? traits.tone : () => saturate((low + high) / 2),
    },
  ]
}

/**
 * Fades grass out as the slope nears its limit. A sharp limit would show the map's texels as a jagged line on cliffs.
 */
function slopeFade(site: Site, steepest: number): number {
  return saturate((steepest - slopeDegrees(site.normalY)) / Math.min(CLIFF_DEGREES, steepest / 4)) ** 2
}

function grassSources(planting: Planting, part: Region, blur: number): CoverSource[] {
  const { plan, population, salt, ground } = planting
  const field = planting.field.within(part, blur)
  const { technique } = plan.population
  if (!field.own || technique === 'points') return []
  const varies = technique !== 'grid' && technique !== 'rows'
  const isEdged =
    varies || field.clearings.shapes.length > 0 || Boolean(field.limits) || [field.own, ...field.above].some(hasEdges)
  const edges = [field.own, ...field.above, field.limits ?? []].flat()
  const sharpness = varies || field.paint || plan.threshold === 1 ? 1 : sharpnessOf(edges, blur, field.clearings.shapes)
  // A ramp that is to be sharpened must be centred on its edge, which it is when the whole of it hides the grass.
  const threshold = sharpness > 1 ? 0 : plan.threshold
  const grass: CoverSource = {
    kind: 'grass',
    name: plan.name,
    sharpness,
    detailed: isEdged || Boolean(field.paint),
    isSoft: !isEdged,
    isSmooth: !varies && !field.paint && field.clearings.shapes.length === 0 && edges.every(isSmooth),
    signature: () =>
      JSON.stringify([
        varies && [salt, plan.population],
        plan.slopes,
        plan.softness,
        plan.threshold,
        plan.on,
        plan.mask,
      ]) + field.signature(),
    at: (site) =>
      ground.mesh?.has(site.triangle) === false
        ? 0
        : field.blurredAt(site, blur, population.at(site), threshold) * slopeFade(site, plan.slopes[1]),
  }
  return [...tintSources(planting, grow(part, blur), blur), ...toneSources(planting), grass]
}

/** Grass is drawn over its own layer, and over every painted layer that it grows through. */
function topLayerUnder(world: World, plant: PlantPlan): number {
  const last = world.plan.layers.findLastIndex(({ painted }, layer) => painted && !world.hides(layer, plant))
  return Math.max(plant.layer, last)
}

/** Lists the channels that colour the ground in `part` of a tile, from the bottom up. */
export function coverSources(world: World, tile: Region, part = tile): CoverSource[] {
  const blur = (RAMP_TEXELS * Math.max(tile.maxX - tile.minX, tile.maxZ - tile.minZ)) / (FINE_TEXELS - 1)
  const grasses = world.plan.plants.filter((plant) => plant.kind === 'grass')
  const sources = world.plan.layers.flatMap(({ name, painted }, index) => {
    const coverage = painted && world.coverages[index].within(part, blur)
    return [
      ...(coverage ? [layerSource(name, coverage, blur)] : []),
      ...grasses
        .filter((plant) => topLayerUnder(world, plant) === index)
        .flatMap((plant) => grassSources(world.planting(plant.name), part, blur)),
    ]
  })
  if (world.waters) sources.push(...(optionalCode.groundWater?.wetSources(world, tile, blur) ?? []))
  const { sun, inspected } = viewOf(world)
  if (sun?.shadows) {
    const sunlight = sunlightOver(world, tile)!
    sources.push({
      kind: 'shade',
      name: '',
      sharpness: 1,
      detailed: sunlight.hasOccluders,
      signature: () => sunSignature(world, tile),
      at: (site) => sunlight.shadeAt(site),
    })
  }
  if (inspected !== undefined) {
    const planting = world.planting(inspected)
    const field = planting.field.within(part, blur)
    sources.push({
      kind: 'density',
      name: '',
      sharpness: 1,
      detailed: true,
      signature: () => planting.signature(grow(part, blur)),
      at: (site) =>
        planting.ground.mesh?.has(site.triangle) === false
          ? 0
          : field.blurredAt(site, blur, planting.population.at(site)),
    })
  }
  return sources
}

/** Returns a string that changes whenever the cover map would in `part` of a tile. */
export function coverSignature(world: World, tile: Region, part: Region): string {
  return coverSources(world, tile, part)
    .map(({ kind, name, signature }) => kind + name + signature())
    .join()
}
