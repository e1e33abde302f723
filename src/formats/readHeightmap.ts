import { optionalFields, text, validate } from '../core/description/fields'
import { groundFields, rawFields } from '../core/description/groundSchema'
import type { HeightmapEncoding, RawOptions } from '../core/description/groundTypes'
import type { Heightmap } from '../core/raster'
import { decodeFile } from './decoding/decodeFile'

export interface ReadHeightmapOptions extends RawOptions {
  /** How colours hold the heights. @defaultValue the grey or red value, unless the image looks encoded */
  encoding?: HeightmapEncoding
  /** The file's name or URL. It tells RAW formats apart, and gives a `.hgt` file its size. */
  name?: string
  /** What errors call the file. @defaultValue 'the heightmap' */
  label?: string
}

const optionsSchema = optionalFields({ ...rawFields, encoding: groundFields.encoding, name: text, label: text })

/** Decodes a heightmap to its exact samples, with no-data filled from its neighbours. Alpha is ignored. */
export async function readHeightmap(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadHeightmapOptions = {},
): Promise<Heightmap> {
  validate(optionsSchema, options, "readHeightmap's option")
  const { label = 'the heightmap', ...rest } = options
  return decodeFile(bytes, 'heightmap', rest, label)
}
