import { sourceLabel } from '../../core/sourceLabel'
import { tileUrl } from './requestTile'
import type { QueuedTile } from './TileQueue'

const UNAUTHORIZED = 401

/**
 * Returns one error message for all the wanted tiles that the server lacks or refuses, or undefined if there is no
 * error. A missing tile is not an error while a coarser one can stand in for it.
 *
 * @param tiles From coarse to fine.
 */
export function absentTilesMessage(template: string, tiles: readonly QueuedTile[]): string | undefined {
  if (tiles.every(({ state }) => state === 'missing'))
    return `Sward: ${sourceLabel(template)} has no elevation tile here at any zoom. Check tiles.url, and that tiles.origin is [longitude, latitude].`
  const refused = tiles.filter(({ refusal }) => refusal)
  if (refused.length === 0) return undefined

  const loadedZooms = tiles.filter(({ data }) => data).map(({ zoom }) => zoom)
  const tooFine = refused.filter(({ zoom, refusal }) => refusal !== UNAUTHORIZED && zoom > loadedZooms[0])
  const tile = tooFine.find(({ zoom }) => zoom > loadedZooms.at(-1)!) ?? tooFine.at(-1) ?? refused[0]
  const failure = `Sward: cannot load the elevation tile ${sourceLabel(tileUrl(template, tile))}. The server answered with status ${tile.refusal}`
  if (tooFine.length === 0) return `${failure}. Check tiles.url and its token.`
  const maxZoom = Math.max(...loadedZooms.filter((zoom) => zoom < tile.zoom))
  return `${failure}, though coarser tiles load. If its tiles end there, set tiles.maxZoom to ${maxZoom}; if not, check the token.`
}
