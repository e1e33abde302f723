import type { DecodeJob } from '../decoding/DecodeJob'
import { gunzip } from './gunzip'
import { unzipRaster } from './unzipRaster'

export type PackedFile = Pick<DecodeJob, 'bytes' | 'name' | 'projection'>

/** Returns the one raster file in a ZIP or gzip archive. */
export async function unpack(archive: PackedFile): Promise<PackedFile> {
  return archive.bytes[0] === 0x1f ? gunzip(archive) : unzipRaster(archive.bytes)
}
