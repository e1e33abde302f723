import type { DecodeJob, Survey } from '../decoding/DecodeJob'
import { viewOf } from '../fileContents'
import { FormatError } from '../FormatError'
import { fillVoids } from '../heights/fillVoids'
import { metresOfDegrees } from '../heights/metresOfDegrees'
import { latitudeOf } from './fileName'
import { absurdShare, roughness } from './plausibility'
import { rawLayout, type RawLayout } from './rawLayout'

const SRTM_VOID = -32768
/** The other byte order must look this many times better before a file is refused. */
const CLEARLY_BETTER = 4

function reader(view: DataView, format: RawLayout['format'], isLittleEndian: boolean): (index: number) => number {
  if (format === 'r8') return (index) => view.getUint8(index)
  if (format === 'r16') return (index) => view.getUint16(index * 2, isLittleEndian)
  if (format === 'r32') return (index) => view.getFloat32(index * 4, isLittleEndian)
  return (index) => {
    const metres = view.getInt16(index * 2, isLittleEndian)
    return metres === SRTM_VOID ? NaN : metres
  }
}

function checkByteOrder(view: DataView, { format, width, height }: RawLayout, isLittleEndian: boolean): void {
  const [chosen, other] = [isLittleEndian, !isLittleEndian].map((order) => {
    const read = reader(view, format, order)
    return format === 'r32' ? absurdShare(view, order) : roughness((index) => read(index) || 0, width, height)
  })
  if (chosen <= Math.max(0.02, other * CLEARLY_BETTER)) return
  const [wrong, right] = isLittleEndian ? ['little', 'big'] : ['big', 'little']
  throw new FormatError(
    `it looks ${right}-endian: read as ${wrong}-endian, it is spikes`,
    `Set byteOrder to '${right}' (on <Terrain>, raw={{ byteOrder: '${right}' }}), or to '${wrong}' if the spikes are meant`,
  )
}

export function decodeRaw(job: DecodeJob): Survey {
  const view = viewOf(job.bytes)
  const layout = rawLayout(view, job)
  const { format, width, height } = layout
  const isLittleEndian = job.byteOrder ? job.byteOrder === 'little' : format !== 'hgt'
  if (!job.byteOrder) checkByteOrder(view, layout, isLittleEndian)

  const read = reader(view, format, isLittleEndian)
  const data = new { r8: Uint8Array, r16: Uint16Array, r32: Float32Array, hgt: Float32Array }[format](width * height)
  for (let index = 0; index < data.length; index++) data[index] = read(index)
  const shape = { width, height, channels: 1 }
  if (!(data instanceof Float32Array)) return { ...shape, data, full: format === 'r8' ? 255 : 65535 }

  // An SRTM file spans one degree. Without its name, it is taken to lie on the equator.
  const size = format === 'hgt' ? metresOfDegrees(1, 1, (latitudeOf(job.name) ?? 0) + 0.5) : undefined
  return { ...shape, data: fillVoids(data, width), full: 1, isMetres: true, size }
}
