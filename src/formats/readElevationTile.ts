import type { HeightmapEncoding } from '../core/description/groundTypes'
import { decodeFile } from './decoding/decodeFile'
import { fillVoids } from './heights/fillVoids'

const MIN_SIDE = 16
const MAX_SIDE = 2048

/** Decodes one square XYZ tile to heights in metres. Resolves to undefined if the tile holds no data at all. */
export async function readElevationTile(
  bytes: Uint8Array,
  encoding: Exclude<HeightmapEncoding, 'grey'>,
): Promise<Float32Array | undefined> {
  const { data, width, height } = await decodeFile(bytes, 'tile', { encoding, name: 'tile.png' }, 'it')
  if (width !== height || width < MIN_SIDE || width > MAX_SIDE) {
    throw new Error(`It is ${width} × ${height} pixels. Serve square tiles of ${MIN_SIDE} to ${MAX_SIDE} pixels.`)
  }
  // Some services repeat one or two pixels of each neighbour around the tile.
  const border = [1, 2].find((pixels) => Number.isInteger(Math.log2(width - 2 * pixels))) ?? 0
  const side = width - 2 * border
  const metres = new Float32Array(side * side)
  for (let row = 0; row < side; row++) {
    const start = (row + border) * width + border
    metres.set(data.subarray(start, start + side), row * side)
  }
  return metres.every(Number.isNaN) ? undefined : fillVoids(metres, side)
}
