/* eslint-disable sward/import-direction -- Three's loader is the EXR decoder, and loads only when a file needs it. */
import { FloatType, RedFormat, RGBAFormat } from 'three'
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js'
/* eslint-enable sward/import-direction */
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob, GeoRaster } from '../decoding/DecodeJob'
import { FormatError, undecodable } from '../FormatError'
import { flipRows } from '../heights/flipRows'
import { markVoids } from '../heights/markVoids'
import { chooseChannels, suffixOf } from './chooseChannels'
import { exrParts, HALF, UINT, type ExrChannel, type ExrPart } from './exrParts'
import { singlePartFile } from './singlePartFile'

const COMPRESSIONS = ['no', 'RLE', 'ZIPS', 'ZIP', 'PIZ', 'PXR24', 'B44', 'B44A', 'DWAA', 'DWAB']
const USE_ZIP = 'Export it with ZIP compression'

const compressionOf = ({ attributes }: ExrPart) => COMPRESSIONS[attributes.get('compression')?.[0] ?? -1]

/** Refuses what three's loader would decode to wrong values without an error. */
function checkPart(part: ExrPart, wanted: ExrChannel[]): void {
  const { channels } = part
  const compression = compressionOf(part)
  if (!compression) throw new FormatError('its EXR compression is not supported', USE_ZIP)
  if (channels.some(({ isSubsampled }) => isSubsampled))
    throw new FormatError('it is a luminance-chroma EXR', 'Export Y, R or RGB')
  if (wanted.some(({ type }) => type !== wanted[0].type))
    throw new FormatError('its colours are of different types', 'Export them all as half or all as float')
  const hasTwoSizes = new Set(channels.map(({ type }) => type === HALF)).size > 1
  const hasIntegers = channels.some(({ type }) => type === UINT)
  const suffixes = channels.map(suffixOf).sort().join('')
  const isUnsupported = compression.startsWith('DWA')
    ? channels.some(({ type }) => type !== HALF) || !/^A?(BGR|Y)$/.test(suffixes)
    : (compression === 'PIZ' && hasTwoSizes) || (compression === 'PXR24' && hasIntegers)
  if (isUnsupported) throw new FormatError(`its kinds of channel are not supported under ${compression}`, USE_ZIP)
}

function decode(job: DecodeJob): GeoRaster {
  const parts = exrParts(job.bytes)
  const wanted = chooseChannels(
    parts.flatMap(({ channels }) => channels),
    job,
  )
  const part = parts.find(({ channels }) => channels.includes(wanted[0]))!
  const { width, height } = part
  checkRasterSize(width, height)
  checkPart(part, wanted)

  const channels = wanted.length === 1 ? 1 : 4
  // DWA stores the three colours together, so they must keep their names even if only red is wanted.
  const colours = ['R', 'G', 'B'].flatMap((suffix) => part.channels.filter((channel) => suffixOf(channel) === suffix))
  const keepsColours = compressionOf(part).startsWith('DWA') && colours.length === 3 && channels === 1
  if (keepsColours && wanted[0] !== colours[0]) throw new FormatError('only its red can be read under DWA', USE_ZIP)
  const loader = new EXRLoader().setDataType(FloatType).setOutputFormat(channels === 1 ? RedFormat : RGBAFormat)
  let data = loader.parse(singlePartFile(job.bytes, part, keepsColours ? colours : wanted)).data as Float32Array
  if (wanted[0].type === UINT) data = new Float32Array(new Uint32Array(data.buffer))
  // The loader gives the bottom row first.
  flipRows(data, width * channels)
  return { data: channels === 1 ? markVoids(data) : data, width, height, channels, full: 1, metresPerUnit: 1 }
}

export function decodeExr(job: DecodeJob): GeoRaster {
  try {
    return decode(job)
  } catch (cause) {
    throw cause instanceof FormatError ? cause : undecodable('EXR', cause, USE_ZIP)
  }
}
