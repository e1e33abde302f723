import type { Channel } from '../description/types'
import type { PartSet } from '../ground/SurfaceData'
import type { SurfaceMesh } from '../ground/SurfaceMesh'
import type { AssetId, Assets, MaskPlan } from '../plan/Plan'
import { EVERYWHERE, overlaps, type Region } from '../region'
import { clamp, mix, saturate } from '../scalar'
import type { Site } from '../Site'

/** Metres to each side at which a mask is probed for an edge. */
const PROBE = 0.5

export interface MaskField {
  readonly key: string
  /** The mask is 0 outside this region. */
  readonly bounds: Region
  /** Returns the mask's value, 0..1. */
  at(site: Site): number
  /** False only if the mask is 0 all over the region. */
  touches(region: Region): boolean
  /** Estimates how many metres the site lies inside the contour at `level`. The result is negative outside. */
  depthAt(site: Site, level: number): number
}

/**
 * Returns a channel's offset in a pixel, or −1 if the image lacks it. A grey image gives its value for red, green and
 * blue.
 */
export function channelIndex(channels: number, channel: Channel): number {
  if (channel === 'a') return channels % 2 === 0 ? channels - 1 : -1
  return channels < 3 ? 0 : 'rgb'.indexOf(channel)
}

/** Returns a bilinear sampler whose coordinates are in pixels from the centre of the top left pixel. */
function imageReader({ image }: Extract<MaskPlan, { image: unknown }>, assets: Assets) {
  const { width, height, channels, offset, full } = image
  const data = assets.get(image.asset) as ArrayLike<number>
  const pixel = (column: number, row: number) => data[(row * width + column) * channels + offset] / full
  return (u: number, v: number) => {
    const x = clamp(u, 0, width - 1)
    const y = clamp(v, 0, height - 1)
    const left = Math.floor(x)
    const top = Math.floor(y)
    const right = Math.min(left + 1, width - 1)
    const bottom = Math.min(top + 1, height - 1)
    const upper = mix(pixel(left, top), pixel(right, top), x - left)
    return saturate(mix(upper, mix(pixel(left, bottom), pixel(right, bottom), x - left), y - top))
  }
}

function mapMask(plan: Extract<MaskPlan, { kind: 'map' }>, assets: Assets): Omit<MaskField, 'key'> {
  const read = imageReader(plan, assets)
  const { minX, minZ, maxX, maxZ } = plan.bounds
  const at = (x: number, z: number) => {
    if (x < minX || x > maxX || z < minZ || z > maxZ) return 0
    return read(
      ((x - minX) / (maxX - minX)) * (plan.image.width - 1),
      ((z - minZ) / (maxZ - minZ)) * (plan.image.height - 1),
    )
  }
  return {
    bounds: plan.bounds,
    at: (site) => at(site.x, site.z),
    touches: (region) => overlaps(plan.bounds, region),
    depthAt({ x, z }, level) {
      const rise = Math.abs(at(x + PROBE, z) - at(x - PROBE, z)) + Math.abs(at(x, z + PROBE) - at(x, z - PROBE))
      return ((at(x, z) - level) * PROBE) / (rise + 1e-6)
    },
  }
}

function surfaceReader(plan: Exclude<MaskPlan, { kind: 'map' }>, assets: Assets, mesh: SurfaceMesh): MaskField['at'] {
  const attribute = (id: AssetId, site: Site) => mesh.read(assets.get(id) as Float32Array, site, 1, 0)
  if (plan.kind === 'attribute') return (site) => saturate(attribute(plan.values, site))
  const read = imageReader(plan, assets)
  const flipped = assets.get(plan.flipY as AssetId) as PartSet | undefined
  const wrap = (value: number) => (value === 1 ? 1 : value - Math.floor(value))
  return (site) => {
    const v = wrap(attribute(plan.v, site))
    const fromTop = (flipped?.[mesh.partOf(site.triangle)] ?? plan.flipY) ? 1 - v : v
    return read(wrap(attribute(plan.u, site)) * plan.image.width - 0.5, fromTop * plan.image.height - 0.5)
  }
}

export function createMask(plan: MaskPlan, assets: Assets, mesh: SurfaceMesh | undefined): MaskField {
  const key = JSON.stringify(plan)
  if (plan.kind === 'map') return { key, ...mapMask(plan, assets) }
  const at = surfaceReader(plan, assets, mesh!)
  return { key, bounds: EVERYWHERE, at, touches: () => true, depthAt: (site, level) => (at(site) - level) * 4 }
}
