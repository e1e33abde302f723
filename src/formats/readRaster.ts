import type { Raster } from '../core/raster'
import { decodeFile } from './decoding/decodeFile'

/**
 * Decodes an image to its stored values: gamma and colour profiles are ignored, and alpha is not premultiplied.
 * A palette becomes RGB, and a transparent colour becomes an alpha channel.
 *
 * @param label What errors call the file.
 * @param name The file's name or URL. A RAW file is known by its extension alone.
 */
export function readRaster(bytes: Uint8Array | ArrayBuffer, label = 'the image', name?: string): Promise<Raster> {
  return decodeFile(bytes, 'raster', { name }, label)
}
