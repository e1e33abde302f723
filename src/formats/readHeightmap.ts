import type { Heightmap } from '../core/raster'
import { readRaster } from './readRaster'

/** A way of packing metres into the red, green and blue bytes of an elevation tile. */
export type HeightmapEncoding = 'terrain-rgb' | 'terrarium'

export interface ReadHeightmapOptions {
  /** Without one, the height is the grey (or red) value as a fraction of its type's full range. */
  encoding?: HeightmapEncoding
  /**
   * What errors call the file.
   * @defaultValue 'the heightmap'
   */
  label?: string
}

const METRES_FROM_RGB: Record<HeightmapEncoding, (rgb: number) => number> = {
  'terrain-rgb': (rgb) => rgb / 10 - 10_000,
  terrarium: (rgb) => rgb / 256 - 32_768,
}

/** Decodes a PNG heightmap at its full precision. Alpha is ignored. */
export async function readHeightmap(
  bytes: Uint8Array | ArrayBuffer,
  { encoding, label = 'the heightmap' }: ReadHeightmapOptions = {},
): Promise<Heightmap> {
  if (encoding !== undefined && !Object.hasOwn(METRES_FROM_RGB, encoding)) {
    const known = Object.keys(METRES_FROM_RGB).join('" or "')
    throw new Error(`Cannot read ${label}: the encoding "${encoding}" is unknown. Use "${known}", or leave it out.`)
  }

  const { data: pixels, width, height, channels, full } = await readRaster(bytes, label)
  const data = new Float32Array(width * height)

  if (encoding === undefined) {
    for (let i = 0; i < data.length; i++) data[i] = pixels[i * channels] / full
    return { data, width, height, unit: 'fraction' }
  }

  if (channels < 3 || full !== 255) {
    const found = `${Math.log2(full + 1)}-bit ${channels < 3 ? 'grey' : 'colour'}`
    throw new Error(
      `Cannot read ${label}: the encoding "${encoding}" needs 8-bit colour, and this image is ${found}. ` +
        'Leave the encoding out and give a heightRange.',
    )
  }
  const toMetres = METRES_FROM_RGB[encoding]
  for (let i = 0, red = 0; i < data.length; i++, red += channels) {
    data[i] = toMetres((pixels[red] << 16) | (pixels[red + 1] << 8) | pixels[red + 2])
  }
  return { data, width, height, unit: 'metres' }
}
