import type { HeightmapEncoding, RawOptions } from '../../core/description/groundTypes'
import { deterrace } from '../../core/ground/deterrace'
import type { Heightmap, Raster } from '../../core/raster'
import { toHeightmap } from '../heights/toHeightmap'

export interface DecodeOptions extends RawOptions {
  /** The file's name or URL, whose extension tells formats without a signature apart. */
  name?: string
  encoding?: HeightmapEncoding
}

export interface DecodeResults {
  raster: Raster
  heightmap: Heightmap
  /** A heightmap that is ready to be drawn: an 8-bit one has lost its terraces. */
  ground: Heightmap
}

/** All the heavy work on one file, as plain data that a worker can take. */
export interface DecodeJob extends DecodeOptions {
  bytes: Uint8Array
  result: keyof DecodeResults
}

/** A raster, with what the file says about the land that it shows. */
export interface Survey extends Raster {
  /** Metres between the outer samples, along X and Z. */
  size?: Heightmap['size']
  /** Its values are heights, not shares of `full`. */
  isMetres?: boolean
}

export type Decode = (job: DecodeJob) => Survey | Promise<Survey>

export async function runDecodeJob(decode: Decode, job: DecodeJob): Promise<Raster | Heightmap> {
  const survey = await decode(job)
  const { data, width, height, channels, full } = survey
  if (job.result === 'raster') return { data, width, height, channels, full }
  const heightmap = toHeightmap(survey, job.encoding)
  if (job.result === 'heightmap' || heightmap.unit === 'metres') return heightmap
  return { ...heightmap, data: deterrace(heightmap, 1) ?? heightmap.data }
}
