import type { RawOptions } from '../../core/description/groundTypes'
import type { ReadSample } from './plausibility'

export type RawFormat = NonNullable<RawOptions['format']>

export const SAMPLE_BYTES: Record<RawFormat, number> = { r8: 1, r16: 2, r32: 4, hgt: 2 }
const SRTM_VOID = -32768

export function sampleReader(view: DataView, format: RawFormat, isLittleEndian: boolean): ReadSample {
  if (format === 'r8') return (index) => view.getUint8(index)
  if (format === 'r16') return (index) => view.getUint16(index * 2, isLittleEndian)
  if (format === 'r32') return (index) => view.getFloat32(index * 4, isLittleEndian)
  return (index) => {
    const metres = view.getInt16(index * 2, isLittleEndian)
    return metres === SRTM_VOID ? NaN : metres
  }
}
