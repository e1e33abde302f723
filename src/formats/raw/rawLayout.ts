import type { RawOptions } from '../../core/description/groundTypes'
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeOptions } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import { extensionOf } from './fileName'
import { apparentFormat, mayBeFloats, roughness } from './plausibility'
import { SAMPLE_BYTES, type RawFormat } from './sampleReader'

export type RawLayout = Required<Omit<RawOptions, 'byteOrder'>>

const SRTM_SIDES = [1201, 3601]

function fit(format: RawFormat, byteLength: number, options: RawOptions): RawLayout | undefined {
  const count = byteLength / SAMPLE_BYTES[format]
  const width = options.width ?? (options.height ? count / options.height : Math.sqrt(count))
  const height = options.height ?? count / width
  return Number.isInteger(width) && Number.isInteger(height) && width * height === count && count > 1
    ? { format, width, height }
    : undefined
}

function inferLayout(view: DataView, options: DecodeOptions): RawLayout | undefined {
  const [shorts, floats, bytes] = (['r16', 'r32', 'r8'] as const).map((format) => fit(format, view.byteLength, options))
  const apparent = apparentFormat(view)
  if (apparent === 'r8' && bytes) return bytes
  if (apparent === 'r32' && floats) return floats
  if (!shorts) {
    const isSmoothAsBytes =
      bytes && bytes.width >= 8 && roughness((at) => view.getUint8(at), bytes.width, bytes.height) <= 0.5
    return floats && (!bytes || (!isSmoothAsBytes && !apparent && mayBeFloats(view))) ? floats : bytes
  }
  const { width, height } = shorts
  const mayBeSrtm = width === height && SRTM_SIDES.includes(width) && !options.byteOrder
  if (!mayBeSrtm || extensionOf(options.name) === 'raw') return shorts
  // Voids are counted as sea, since they would hide how smooth the rest is.
  const asSrtm = roughness((index) => Math.max(0, view.getInt16(index * 2)), width, height)
  const asShorts = roughness((index) => view.getUint16(index * 2, true), width, height)
  return asSrtm <= asShorts ? { format: 'hgt', width, height } : shorts
}

/** The format that the options or the extension give. */
export function statedFormat({ format, name }: DecodeOptions): RawFormat | undefined {
  const extension = extensionOf(name)
  return format ?? (Object.hasOwn(SAMPLE_BYTES, extension) ? (extension as RawFormat) : undefined)
}

/**
 * Works out the format and size of a file that has no header: from the options, else the extension, else its length.
 */
export function rawLayout(view: DataView, options: DecodeOptions): RawLayout {
  const extension = extensionOf(options.name)
  const format = statedFormat(options)
  const layout = format ? fit(format, view.byteLength, options) : inferLayout(view, options)
  if (layout) {
    checkRasterSize(layout.width, layout.height)
    return layout
  }

  const { width, height } = options
  const isSized = width !== undefined || height !== undefined
  const samples = format ? `${SAMPLE_BYTES[format] * 8}-bit samples` : '8-, 16- or 32-bit RAW samples'
  const shape = isSized ? `${width ?? 'any'} × ${height ?? 'any'}` : 'a square of'
  const subject =
    format || isSized || extension === 'raw' ? 'its' : 'its format is unknown: it has no signature, and its'
  throw new FormatError(
    `${subject} ${view.byteLength} bytes are not ${shape} ${samples}`,
    'Check that the file is whole, and give its width and height (on <Terrain>, raw={{ width, height }})',
  )
}
