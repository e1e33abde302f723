import type { Region } from '../../../core/region'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { CoverChannel } from '../../../streaming/jobs/coverSources'
import type { SurfaceTile } from '../../../streaming/surface/buildSurfaceTile'
import type { OverlayTile } from './OverlayMaterials'

/** The kinds of channel that colour a pixel by themselves. The others only change what these have laid. */
const PAINTS: CoverChannel['kind'][] = ['layer', 'grass', 'density']

/** A heightfield's cover map spans its tile. */
function fromHeightfield(tile: GroundTile, { minX, minZ, maxX, maxZ }: Region): OverlayTile {
  const { positions } = tile
  const coverUvs = new Float32Array((positions.length / 3) * 2)
  for (let vertex = 0; vertex < coverUvs.length / 2; vertex++) {
    coverUvs[vertex * 2] = positions[vertex * 3] / (maxX - minX)
    coverUvs[vertex * 2 + 1] = positions[vertex * 3 + 2] / (maxZ - minZ)
  }
  return { ...tile, coverUvs, isTransparent: false }
}

/** Returns what is to be drawn of a tile with one kind of channel left out, or undefined if that leaves nothing, not even snow. */
export function overlayTileOf(
  data: GroundTile | SurfaceTile,
  region: Region,
  omitted: CoverChannel['kind'] | undefined,
  takesSnow = false,
): OverlayTile | undefined {
  const { channels, coverSize } = data
  if (
    data.indices.length === 0 ||
    !(takesSnow || channels.some(({ kind }) => kind !== omitted && PAINTS.includes(kind)))
  )
    return undefined
  const tile = 'coverUvs' in data ? data : fromHeightfield(data, region)
  if (!channels.some(({ kind }) => kind === omitted)) return tile
  const imageBytes = 4 * coverSize * coverSize
  const channelAt = (at: number) => channels[4 * Math.floor(at / imageBytes) + (at & 3)]
  return { ...tile, cover: tile.cover.map((value, at) => (channelAt(at)?.kind === omitted ? 0 : value)) }
}
