import type { DecodedHeightmap, Elevation, Raster } from '../raster'
import type { FileSource, LandscapeDescription, Mask, Samples } from './types'

/** The decoded contents of the files that a description names. */
export interface LoadedFiles {
  heightmap?: DecodedHeightmap
  elevation?: Elevation
  masks: ReadonlyMap<FileSource, Raster>
}

export const NO_FILES: LoadedFiles = { masks: new Map() }

/** The props that say how to decode a heightmap file. They do not apply to samples. */
export const FILE_PROPS = ['encoding', 'raw', 'heightUnit', 'heightChannel'] as const

export function isFileSource(source: unknown): source is FileSource {
  if (typeof source === 'string') return source !== ''
  return (
    source instanceof URL || source instanceof Blob || source instanceof ArrayBuffer || source instanceof Uint8Array
  )
}

export function maskSource(mask: Mask | undefined): FileSource | Samples | undefined {
  return typeof mask === 'string' ? mask : mask?.src
}

/** Every mask file of a description, with a label for its errors. */
export function maskFiles({ layers = [] }: LandscapeDescription): Map<FileSource, string> {
  const files = new Map<FileSource, string>()
  for (const owner of layers.flatMap((layer) => [layer, ...(layer.plants ?? [])])) {
    const source = maskSource(owner.mask)
    if (isFileSource(source)) files.set(source, owner.name ? `the mask of "${owner.name}"` : 'mask')
  }
  return files
}

/** The value that means 1 in an array of samples. */
export function fullValue(data: ArrayLike<number>): number {
  if (data instanceof Uint8Array || data instanceof Uint8ClampedArray) return 255
  return data instanceof Uint16Array ? 65535 : 1
}

export function assertFinite({ data, width }: Samples, label: string): void {
  for (let index = 0; index < data.length; index++) {
    if (Number.isFinite(data[index])) continue
    const place = `column ${index % width}, row ${Math.floor(index / width)}`
    throw new Error(`Sward: ${label} holds ${data[index]} at ${place}. Replace it with a finite number.`)
  }
}
