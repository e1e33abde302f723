import type { Region } from '../../core/region'
import { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { coverSources, FINE_TEXELS, type CoverChannel } from './coverSources'
import { placeOnGrid, type GroundGrid } from './groundGrid'
import type { Steps } from './Job'

const COARSE_TEXELS = 33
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

export function* buildCover(world: World, region: Region, grid: GroundGrid, steepestNormal: number): Steps<CoverMap> {
  const sources = coverSources(world, region)
  const channels = sources.map(({ kind, name, sharpness }) => ({ kind, name, sharpness }))
  const size = sources.some(({ detailed, kind }) => detailed || (kind === 'grass' && steepestNormal < STEEP))
    ? FINE_TEXELS
    : COARSE_TEXELS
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
      placeOnGrid(site, grid, x, z)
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
