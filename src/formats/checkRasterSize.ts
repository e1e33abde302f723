import { MAX_RASTER_SIDE } from '../core/raster'
import { FormatError } from './FormatError'

/**
 * Throws if a raster is too large. Decoders call it with the size in a file's header, before they allocate anything.
 */
export function checkRasterSize(width: number, height: number): void {
  if (width <= MAX_RASTER_SIDE && height <= MAX_RASTER_SIDE) return
  throw new FormatError(
    `it is ${width} × ${height} pixels, and the limit is ${MAX_RASTER_SIDE} a side`,
    'Scale it down or crop it',
  )
}

export const MAX_FILE_BYTES = 2 ** 30

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new FormatError('it is larger than the limit of 1 GiB', 'Crop it or scale it down')
}
