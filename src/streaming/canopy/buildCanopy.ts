import type { Planting } from '../../core/planting/Planting'
import { grow, type Region } from '../../core/region'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import type { Steps, TileData } from '../jobs/Job'

/** Texels along a tile's side. */
export const CANOPY_TEXELS = 64
/** The heights at which crowns are sliced for their shadows, as shares of the wood's. They must match `canopy.glsl`. */
const SLICES = [0.3, 0.55, 0.8]
/** A tile places at most one tree of a kind in a square of this many texels a side. Each stands for those left out. */
const TEXELS_PER_TREE = 2.5
/** The sky is hidden from a wider disc of ground than a crown's own. */
const SKY_SPREAD = 1.5

/** The outline of one variant of a tree, at scale 1. */
export interface CrownShape {
  height: number
  /** The crown's radius in equal steps of height, from the ground up. */
  radii: number[]
  /** The share of the crown's disc that hides the ground from above, 0..1. */
  opacity: number
}

/** One plant whose crowns are drawn into the canopy. */
export interface CrownPlan {
  name: string
  variants: CrownShape[]
  /** The radius of the widest crown, in metres. */
  widest: number
  castsShadow: boolean
}

export interface CanopyJob {
  kind: 'canopy'
  region: Region
  crowns: CrownPlan[]
  /** The height of the tallest kind of tree, in metres. */
  height: number
}

export interface CanopyTile extends TileData {
  /**
   * RGBA images. The first has the cover of the three slices, and the share of the sky that is hidden. The others have
   * a channel for each kind of tree: the summed area of its crowns on each square metre, in hundredths.
   */
  images: Uint8Array
}

declare module '../../core/optionalCode' {
  interface OptionalCode {
    canopy: typeof buildCanopy
  }
}

export const imageCount = (crowns: number): number => 1 + Math.ceil(crowns / 4)

/** Returns the metres from which a kind of tree can reach a tile. */
export function canopyMargin({ widest }: CrownPlan, { minX, maxX }: Region): number {
  return Math.max(1.4 * SKY_SPREAD * widest, (1.5 * TEXELS_PER_TREE * (maxX - minX)) / CANOPY_TEXELS)
}

/** Adds a smooth bump, whose values sum to `area`, to one channel. All lengths are in texels. */
function splat(sums: Float32Array, channel: number, x: number, z: number, radius: number, area: number): void {
  const peak = (3 * area) / (Math.PI * radius * radius)
  const first = (channel >> 2) * CANOPY_TEXELS ** 2 * 4 + (channel & 3)
  for (let row = Math.max(0, Math.ceil(z - radius)); row < Math.min(CANOPY_TEXELS, z + radius); row++) {
    for (let column = Math.max(0, Math.ceil(x - radius)); column < Math.min(CANOPY_TEXELS, x + radius); column++) {
      const inside = 1 - ((column - x) ** 2 + (row - z) ** 2) / (radius * radius)
      if (inside > 0) sums[first + (row * CANOPY_TEXELS + column) * 4] += peak * inside * inside
    }
  }
}

/** Estimates how many trees per m² are left of a density, after `minSpacing` has removed those that stand too close. */
function spacedDensity({ plan }: Planting, density: number): number {
  return density / (1 + 0.3 * density * Math.PI * plan.minSpacing ** 2)
}

function addCrowns(sums: Float32Array, planting: Planting, index: number, job: CanopyJob): void {
  const { region, crowns, height } = job
  const { variants, castsShadow } = crowns[index]
  const { plan, traits } = planting
  const texel = (region.maxX - region.minX) / CANOPY_TEXELS
  const isListed = plan.population.technique === 'points'
  const limit = isListed ? plan.density : Math.min(plan.density, 1 / (TEXELS_PER_TREE * texel) ** 2)
  const weight = spacedDensity(planting, plan.density) / spacedDensity(planting, limit)
  // A tree that stands for several is spread over the ground between it and its neighbours.
  const leastRadius = 1.5 * (1 + (TEXELS_PER_TREE - 1) * Math.min(1, weight - 1))
  const sliceRadii = SLICES.map(() => 0)

  const addTree = (site: Site) => {
    const shape = variants[traits.variant(site) % variants.length]
    const x = (site.x - region.minX) / texel - 0.5
    const z = (site.z - region.minZ) / texel - 0.5
    const scale = traits.horizontalScale(site) / texel
    const addDisc = (channel: number, radius: number, depth: number) =>
      splat(sums, channel, x, z, Math.max(1.4 * radius, leastRadius), weight * depth * Math.PI * radius * radius)
    const step = (shape.height * traits.verticalScale(site)) / shape.radii.length / height
    sliceRadii.fill(0)
    shape.radii.forEach((radius, at) => {
      const slice = Math.max(0, Math.min(2, Math.round(((at + 0.5) * step - SLICES[0]) / (SLICES[1] - SLICES[0]))))
      sliceRadii[slice] = Math.max(sliceRadii[slice], radius * scale)
    })
    const widest = Math.max(...sliceRadii)
    const depth = -Math.log(1 - shape.opacity)
    if (castsShadow) sliceRadii.forEach((radius, slice) => radius > 0 && addDisc(slice, radius, depth))
    addDisc(3, SKY_SPREAD * widest, (2 * depth) / SKY_SPREAD ** 2)
    addDisc(4 + index, widest, shape.opacity)
  }
  planting.forEachPlant(grow(region, canopyMargin(crowns[index], region)), limit, addTree)
}

/** Draws the crowns of the trees that stand in and around a square. A large square takes a sample of them. */
export function* buildCanopy(world: World, job: CanopyJob): Steps<CanopyTile> {
  const imageLength = CANOPY_TEXELS ** 2 * 4
  const sums = new Float32Array(imageLength * imageCount(job.crowns.length))
  for (const [index, { name }] of job.crowns.entries()) {
    addCrowns(sums, world.planting(name), index, job)
    yield
  }
  const images = new Uint8Array(sums.length)
  for (let at = 0; at < sums.length; at++)
    images[at] = Math.round(at < imageLength ? 255 * (1 - Math.exp(-sums[at])) : Math.min(255, 100 * sums[at]))
  return { images, low: -Infinity, high: Infinity, count: 0 }
}
