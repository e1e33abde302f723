/* eslint-disable sward/import-direction -- Three's loader is the EXR decoder, and loads only when a file needs it. */
import { FloatType, RedFormat, RGBAFormat } from 'three'
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js'
/* eslint-enable sward/import-direction */
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob, Survey } from '../decoding/DecodeJob'
import { damaged, FormatError } from '../FormatError'
import { fillVoids } from '../heights/fillVoids'
import { flipRows } from '../heights/flipRows'
import { exrHeader, type ExrChannel, type ExrHeader } from './exrHeader'

/** The loader reads RGB or Y alone, so it gets a copy of the file in which the channel is named Y. */
function renamedToY(bytes: Uint8Array, { channelsLengthAt }: ExrHeader, { name, at }: ExrChannel): ArrayBuffer {
  const saved = new TextEncoder().encode(name).length - 1
  const copy = new Uint8Array(bytes.length - saved)
  copy.set(bytes.subarray(0, at))
  copy[at] = 'Y'.charCodeAt(0)
  copy.set(bytes.subarray(at + 1 + saved), at + 1)
  const view = new DataView(copy.buffer)
  view.setUint32(channelsLengthAt, view.getUint32(channelsLengthAt, true) - saved, true)
  return copy.buffer
}

function decode({ bytes, result }: DecodeJob): Survey {
  const header = exrHeader(bytes)
  const { width, height, channels } = header
  checkRasterSize(width, height)
  const named = (name: string) => channels.find((channel) => channel.name === name)
  const isColour = ['R', 'G', 'B'].every(named)
  // A shorter name would move the parts of a multi-part file away from their offsets.
  const lone = channels.length === 1 && !header.isMultiPart ? channels[0] : undefined
  const first = isColour ? named('R') : (named('Y') ?? named('R') ?? lone)
  const used = channels.filter(({ name }) => (result === 'raster' ? /^[RGBAY]$/ : /^[RY]$/).test(name))
  // Only the first would be read, and a mask that asked for another would get that one.
  const lacksColours = result === 'raster' && !isColour && channels.length > 1 && ['G', 'B'].some(named)
  if (
    !first ||
    lacksColours ||
    named('RY') ||
    channels.some(({ type }) => type === 0) ||
    used.some(({ type }) => type !== first.type)
  ) {
    const list = channels.map(({ name, type }) => `${name} (${['integer', 'half', 'float'][type]})`).join(', ')
    throw new FormatError(`its channels are ${list.slice(0, 200)}`, 'Export Y, R or RGB, all as half or all as float')
  }

  const loader = new EXRLoader().setDataType(FloatType)
  loader.setOutputFormat(isColour && result === 'raster' ? RGBAFormat : RedFormat)
  const data = loader.parse(isColour ? bytes.slice().buffer : renamedToY(bytes, header, first)).data as Float32Array
  const count = data.length / (width * height)
  // The loader gives the bottom row first.
  flipRows(data, width * count)
  return { data: count === 1 ? fillVoids(data, width) : data, width, height, channels: count, full: 1, isMetres: true }
}

export function decodeExr(job: DecodeJob): Survey {
  try {
    return decode(job)
  } catch (cause) {
    if (cause instanceof FormatError) throw cause
    if (/unsupported/.test(String(cause))) throw new FormatError(String(cause), 'Export scanlines with ZIP', { cause })
    throw damaged('EXR', cause instanceof RangeError ? 'it is truncated' : String(cause), { cause })
  }
}
