import type { DecodeJob, GeoRaster } from '../decoding/DecodeJob'
import { viewOf } from '../fileContents'
import { metresOfDegrees } from '../geo/metresOfDegrees'
import { markVoids } from '../heights/markVoids'
import { checkLayout } from './checkLayout'
import { latitudeOf } from './fileName'
import { rawLayout } from './rawLayout'
import { sampleReader } from './sampleReader'

export function decodeRaw(job: DecodeJob): GeoRaster {
  const view = viewOf(job.bytes)
  const layout = rawLayout(view, job)
  const { format, width, height } = layout
  const isLittleEndian = job.byteOrder ? job.byteOrder === 'little' : format !== 'hgt'
  checkLayout(job, layout, isLittleEndian)

  const read = sampleReader(view, format, isLittleEndian)
  const data = new { r8: Uint8Array, r16: Uint16Array, r32: Float32Array, hgt: Float32Array }[format](width * height)
  for (let index = 0; index < data.length; index++) data[index] = read(index)
  const shape = { width, height, channels: 1 }
  if (!(data instanceof Float32Array)) return { ...shape, data, full: format === 'r8' ? 255 : 65535 }

  // An SRTM file spans one degree. Without its name, it is taken to lie on the equator.
  const size = format === 'hgt' ? metresOfDegrees(1, 1, (latitudeOf(job.name) ?? 0) + 0.5) : undefined
  return { ...shape, data: markVoids(data), full: 1, metresPerUnit: 1, size }
}
