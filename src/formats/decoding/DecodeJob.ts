import type { GroundProps, RawOptions } from '../../core/description/groundTypes'
import { deterrace } from '../../core/ground/deterrace'
import type { DecodedHeightmap, Heightmap, Raster } from '../../core/raster'
import { fillVoids } from '../heights/fillVoids'
import { toHeightmap } from '../heights/toHeightmap'

export interface DecodeOptions extends RawOptions, Pick<GroundProps, 'encoding' | 'heightUnit' | 'heightChannel'> {
  /** The file's name or URL, whose extension tells formats without a signature apart. */
  name?: string
}

export interface DecodeResults {
  raster: Raster
  /** A heightmap whose voids are still NaN. */
  tile: Heightmap
  heightmap: DecodedHeightmap
  /** A heightmap that is ready to be drawn. The terraces of an 8-bit one have been smoothed. */
  ground: DecodedHeightmap
}

/** All the heavy work on one file, as plain data that a worker can take. */
export interface DecodeJob extends DecodeOptions {
  bytes: Uint8Array
  result: keyof DecodeResults
  /** The text of the `.prj` file that came with it in an archive. */
  projection?: string
}

/** A raster, with what the file says about the land that it shows. NaN marks a void. */
export interface GeoRaster extends Raster {
  /** Metres between the outer samples, along X and Z. */
  size?: Heightmap['size']
  /** The metres in one unit of its values. It is undefined for an image, whose values are shares of `full`. */
  metresPerUnit?: number
  /** Set if the values cannot be trusted as heights unless the user gives their unit or range. It holds the reason. */
  unitError?: string
}

export type Decode = (job: DecodeJob) => GeoRaster | Promise<GeoRaster>

export async function runDecodeJob(decode: Decode, job: DecodeJob): Promise<Raster | Heightmap> {
  const raster = await decode(job)
  const { data, width, height, channels, full } = raster
  if (job.result === 'raster') {
    if (data instanceof Float32Array && channels === 1) fillVoids(data, width)
    return { data, width, height, channels, full }
  }
  const heightmap = toHeightmap(raster, job)
  if (job.result === 'tile') return heightmap
  fillVoids(heightmap.data, width)
  if (job.result === 'heightmap' || heightmap.unit === 'metres') return heightmap
  return { ...heightmap, data: deterrace(heightmap, 1) ?? heightmap.data }
}
