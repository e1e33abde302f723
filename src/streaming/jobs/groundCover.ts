import type { Region } from '../../core/region'
import { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { coverSources, FINE_TEXELS, type CoverChannel, type CoverSource } from './coverSources'
import { placeOnGrid, type GroundGrid } from './groundGrid'
import type { Steps } from './Job'

const COARSE_TEXELS = 33
/** Rules blend smoothly, so their texels need not be smaller than this many metres. */
const SMOOTH_TEXEL = 2
/** Where a normal's Y is below this, grass may end at a cliff, whose edge needs a fine map. */
const STEEP = 0.75

export interface CoverMap {
  /** The channels that reach the tile, from the bottom up. */
  channels: CoverChannel[]
  /** Texels along a side. The outer ones lie on the tile's edges. */
  coverSize: number
  /** RGBA images, one for every four channels. */
  cover: Uint8Array
}

function texelsFor(sources: CoverSource[], { minX, maxX }: Region, isSteep: boolean): number {
  const needing = sources.filter(({ detailed, kind }) => detailed || (kind === 'grass' && isSteep))
  if (needing.some(({ detailed, isSmooth }) => !detailed || !isSmooth)) return FINE_TEXELS
  let texels = COARSE_TEXELS
  while (needing.length > 0 && texels < FINE_TEXELS && (texels - 1) * SMOOTH_TEXEL < maxX - minX)
    texels = 2 * texels - 1
  return texels
}

export function* buildCover(world: World, region: Region, grid: GroundGrid, steepestNormal: number): Steps<CoverMap> {
  const sources = coverSources(world, region)
  const size = texelsFor(sources, region, steepestNormal < STEEP)
  const planes = sources.map(() => new Uint8Array(size * size))
  const site = new Site()
  site.noiseY = 0
  for (let row = 0; row < size && sources.length > 0; row++) {
    for (let column = 0; column < size; column++) {
      const x = ((region.maxX - region.minX) * column) / (size - 1)
      const z = ((region.maxZ - region.minZ) * row) / (size - 1)
      site.x = region.minX + x
      site.z = region.minZ + z
      placeOnGrid(site, grid, x, z)
      for (let channel = 0; channel < sources.length; channel++)
        planes[channel][row * size + column] = Math.round(Math.min(1, sources[channel].at(site)) * 255)
    }
    if (row % 8 === 7) yield
  }

  // A layer with a rule, such as snow, reaches every tile but lies on few of them.
  const kept = sources.flatMap(({ kind }, at) => (kind !== 'layer' || planes[at].some(Boolean) ? at : []))
  const channels = kept.map((at) => sources[at]).map(({ kind, name, sharpness }) => ({ kind, name, sharpness }))
  const images = Math.max(1, Math.ceil(kept.length / 4))
  const cover = new Uint8Array(size * size * 4 * images)
  kept.forEach((at, channel) => {
    const first = (channel >> 2) * size * size * 4 + (channel & 3)
    for (let texel = 0; texel < size * size; texel++) cover[first + 4 * texel] = planes[at][texel]
  })
  const isEven = images === 1 && cover.every((value, index) => value === cover[index & 3])
  return isEven ? { channels, coverSize: 1, cover: cover.slice(0, 4) } : { channels, coverSize: size, cover }
}
