import * as v from 'valibot'
import { optionalFields, text, validate } from '../core/description/fields'
import { groundFields, rawFields } from '../core/description/groundSchema'
import type { GroundProps, RawOptions } from '../core/description/groundTypes'
import { valueRange } from '../core/ground/valueRange'
import type { Heightmap } from '../core/raster'
import { decodeFile } from './decoding/decodeFile'
import { cannotRead } from './FormatError'

export interface ReadHeightmapOptions
  extends RawOptions, Pick<GroundProps, 'encoding' | 'heightUnit' | 'heightRange' | 'heightChannel'> {
  /** The file's name or URL. It tells RAW formats apart, and gives a `.hgt` file its size. */
  name?: string
  /** What errors call the file. @defaultValue 'the heightmap' */
  label?: string
}

function optionsSchema() {
  const { encoding, heightUnit, heightRange, heightChannel } = groundFields
  return v.pipe(
    optionalFields({ ...rawFields, encoding, heightUnit, heightRange, heightChannel, name: text, label: text }),
    v.check((options) => !options.heightUnit || !options.heightRange, 'give heightRange or heightUnit, not both'),
  )
}

/**
 * Decodes a heightmap to its exact samples, with voids filled from their neighbours.
 * With a `heightRange` or a `heightUnit`, the result is in metres.
 */
export async function readHeightmap(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadHeightmapOptions = {},
): Promise<Heightmap> {
  validate(optionsSchema(), options, "readHeightmap's option")
  const { label = 'the heightmap', heightRange, ...rest } = options
  const { rangeError, ...heightmap } = await decodeFile(bytes, 'heightmap', rest, label)
  const { data, unit } = heightmap
  if (!heightRange) {
    // Fractions do not claim to be real heights, so only a result in metres is refused.
    if (rangeError && unit === 'metres') throw cannotRead(label, rangeError)
    return heightmap
  }
  const [low, high] = heightRange
  const [from, to] = unit === 'metres' ? valueRange(data) : [0, 1]
  return {
    ...heightmap,
    data: data.map((value) => low + ((value - from) * (high - low)) / (to - from)),
    unit: 'metres',
  }
}
