import { grow, type Region } from '../../core/region'
import { clamp } from '../../core/scalar'
import { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { Sunlight, sunSignature } from '../sun/Sunlight'
import { viewOf } from '../ViewPlan'
import { onGrid, type GroundGrid } from './groundGrid'
import type { Steps } from './Job'

const FINE_TEXELS = 129
const COARSE_TEXELS = 33
/** Edges are stored as ramps this many texels wide, from which the shader restores a sharp line. */
const RAMP_TEXELS = 2
/** Coarser texels than this, in metres, would lose narrow paths if they were sharpened. */
const COARSEST_SHARPENED = 0.6

/** One thing that colours the ground: a painted layer, the grass on it, static shade, or a density field on show. */
export interface CoverChannel {
  kind: 'layer' | 'grass' | 'shade' | 'density'
  name: string
  /** How much to steepen the stored ramp. */
  sharpness: number
}

export interface CoverMap {
  /** From the bottom up; only those that reach the tile. */
  channels: CoverChannel[]
  /** Texels along a side. The outer ones lie on the tile's edges. */
  coverSize: number
  /** RGBA images, one for every four channels. */
  cover: Uint8Array
}

export interface CoverSource extends CoverChannel {
  signature: string
  /** Whether it has edges that a coarse map would blur. */
  detailed: boolean
  at(site: Site): number
}

function texelOf(region: Region): number {
  return Math.max(region.maxX - region.minX, region.maxZ - region.minZ) / (FINE_TEXELS - 1)
}

/** What colours the ground in `part` of a tile. */
export function coverSources(world: World, tile: Region, part = tile): CoverSource[] {
  const texel = texelOf(tile)
  const blur = RAMP_TEXELS * texel
  const sources: CoverSource[] = []
  world.plan.layers.forEach(({ name, painted }, index) => {
    const coverage = painted && world.coverages[index].within(grow(part, blur))
    if (coverage) {
      const { rule, mask, shapes } = coverage
      const feather =
        shapes && !mask && !rule ? shapes.reduce((widest, shape) => Math.max(widest, shape.feather), 0) : Infinity
      const sharpness = texel > COARSEST_SHARPENED ? 1 : clamp(blur / feather, 1, 64)
      const detailed = Boolean(rule ?? mask ?? shapes)
      sources.push({
        kind: 'layer',
        name,
        sharpness,
        detailed,
        signature: coverage.signature(),
        at: (site) => coverage.at(site, blur),
      })
    }
    for (const plant of world.plan.plants) {
      if (plant.layer !== index || plant.kind !== 'grass' || plant.population.technique === 'points') continue
      const { population, field: whole } = world.planting(plant.name)
      const field = whole.within(part, blur)
      if (!field.own) continue
      const { technique } = plant.population
      const varies = technique !== 'grid' && technique !== 'rows'
      sources.push({
        kind: 'grass',
        name: plant.name,
        sharpness: 1,
        detailed:
          varies ||
          field.clearings.length > 0 ||
          Boolean(field.mask) ||
          [field.own, ...field.above].some(({ rule, mask, shapes }) => rule ?? mask ?? shapes),
        signature:
          JSON.stringify([
            varies && [world.plan.seed, plant.population],
            plant.slopes,
            plant.softness,
            plant.threshold,
            plant.mask,
          ]) + field.signature(),
        at: (site) => population.at(site) * field.blurredAt(site, blur),
      })
    }
  })
  const { sun, inspected } = viewOf(world)
  if (sun?.shadows) {
    const sunlight = Sunlight.over(world, tile)!
    sources.push({
      kind: 'shade',
      name: '',
      sharpness: 1,
      detailed: sunlight.hasOccluders,
      signature: sunSignature(world, tile),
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
      signature: planting.signature(grow(part, blur)),
      at: (site) => planting.population.at(site) * field.blurredAt(site, blur),
    })
  }
  return sources
}

export function* buildCover(world: World, region: Region, grid: GroundGrid): Steps<CoverMap> {
  const sources = coverSources(world, region)
  const channels = sources.map(({ kind, name, sharpness }) => ({ kind, name, sharpness }))
  const size = sources.some((source) => source.detailed) ? FINE_TEXELS : COARSE_TEXELS
  const images = Math.max(1, Math.ceil(sources.length / 4))
  const cover = new Uint8Array(size * size * 4 * images)
  const site = new Site()
  site.noiseY = 0
  for (let row = 0; row < size && sources.length > 0; row++) {
    for (let column = 0; column < size; column++) {
      const x = ((region.maxX - region.minX) * column) / (size - 1)
      const z = ((region.maxZ - region.minZ) * row) / (size - 1)
      site.x = region.minX + x
      site.z = region.minZ + z
      site.y = onGrid(grid, grid.positions, 1, x, z)
      site.setNormal(
        onGrid(grid, grid.normals, 0, x, z),
        onGrid(grid, grid.normals, 1, x, z),
        onGrid(grid, grid.normals, 2, x, z),
      )
      for (let channel = 0; channel < sources.length; channel++) {
        const texel = ((channel >> 2) * size + row) * size + column
        cover[texel * 4 + (channel & 3)] = Math.round(Math.min(1, sources[channel].at(site)) * 255)
      }
    }
    if (row % 8 === 7) yield
  }
  const isEven = images === 1 && cover.every((value, index) => value === cover[index & 3])
  return isEven ? { channels, coverSize: 1, cover: cover.slice(0, 4) } : { channels, coverSize: size, cover }
}
