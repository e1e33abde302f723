import type { DecodeJob } from '../decoding/DecodeJob'
import { viewOf } from '../fileContents'
import { FormatError, unknownFormat } from '../FormatError'
import { extensionOf, RAW_EXTENSIONS } from './fileName'
import {
  implausibleFloatShare,
  apparentFormat,
  apparentWidth,
  MIN_SAMPLES,
  hasDoubledBytes,
  looksLikeText,
  roughness,
} from './plausibility'
import { statedFormat, type RawLayout } from './rawLayout'
import { SAMPLE_BYTES, sampleReader, type RawFormat } from './sampleReader'

/** The other byte order must look this many times better before a file is refused. */
const CLEARLY_BETTER = 2
/**
 * A file that is rougher than this is taken for noise. The limit is stricter if neither its name nor an option says
 * RAW.
 */
const [NOISE, NOISE_IF_UNDECLARED] = [1, 0.5]

/** Voids read as 0 here, since they would hide how smooth the rest is. */
function readerWithoutVoids(view: DataView, format: RawFormat, isLittleEndian: boolean) {
  const read = sampleReader(view, format, isLittleEndian)
  return (index: number) => (read(index) > -9999 && read(index) < 1e7 ? read(index) : 0)
}

function checkByteOrder(view: DataView, { format, width, height }: RawLayout, isLittleEndian: boolean): void {
  const [chosen, other] = [isLittleEndian, !isLittleEndian].map((order) => {
    const read = sampleReader(view, format, order)
    return format === 'r32' ? implausibleFloatShare(view, order) : roughness((index) => read(index) || 0, width, height)
  })
  if (chosen <= Math.max(0.02, other * CLEARLY_BETTER)) return
  const [wrong, right] = isLittleEndian ? ['little', 'big'] : ['big', 'little']
  throw new FormatError(
    `it looks ${right}-endian: read as ${wrong}-endian, it is spikes`,
    `Set byteOrder to '${right}' (on <Terrain>, raw={{ byteOrder: '${right}' }}), or to '${wrong}' if the spikes are meant`,
  )
}

function wrongLayout(read: RawLayout, format: RawFormat, width: number | undefined, byteLength: number): FormatError {
  const shape = width ? `${width} × ${byteLength / SAMPLE_BYTES[format] / width}` : 'an oblong of'
  const bits = (format: RawFormat) => `${SAMPLE_BYTES[format] * 8}-bit`
  return new FormatError(
    `its length fits ${read.width} × ${read.height} ${bits(read.format)} samples, but it looks like ${shape} ${bits(format)} samples`,
    `Give its format and width (on <Terrain>, raw={{ format: '${format}', width: ${width ?? '…'} }})`,
  )
}

/**
 * Throws if the samples contradict a format, size or byte order that was guessed. Options that the user gave are
 * trusted.
 */
export function checkLayout(job: DecodeJob, layout: RawLayout, isLittleEndian: boolean): void {
  const view = viewOf(job.bytes)
  const { format, width, height } = layout
  const isSized = job.width !== undefined || job.height !== undefined
  const isDeclaredRaw = isSized || job.format || job.byteOrder || RAW_EXTENSIONS.includes(extensionOf(job.name))
  const notTerrain = () =>
    unknownFormat(job.bytes, 'If it is RAW, give its format and width (on <Terrain>, raw={{ format, width }})')
  if (!isDeclaredRaw && (width * height < MIN_SAMPLES || looksLikeText(job.bytes))) throw notTerrain()

  const isFormatAssumed = !statedFormat(job) && !(job.width && job.height)
  const apparent = isFormatAssumed ? apparentFormat(view) : undefined
  if (apparent && SAMPLE_BYTES[apparent] !== SAMPLE_BYTES[format] && view.byteLength % SAMPLE_BYTES[apparent] === 0) {
    const read = readerWithoutVoids(view, apparent, isLittleEndian)
    const count = view.byteLength / SAMPLE_BYTES[apparent]
    if (!isDeclaredRaw && roughness(read, 1, count) > NOISE_IF_UNDECLARED) throw notTerrain()
    throw wrongLayout(layout, apparent, apparentWidth(read, count), view.byteLength)
  }
  if (!job.byteOrder) checkByteOrder(view, layout, isLittleEndian)
  // A mask need not look like terrain, and a size that the user gave is trusted.
  if (job.result === 'raster' || isSized) return

  const read = readerWithoutVoids(view, format, isLittleEndian)
  const better = format === 'hgt' ? undefined : apparentWidth(read, width * height, width)
  if (better && format === 'r8' && better % 2 === 0 && hasDoubledBytes(view))
    throw wrongLayout(layout, 'r16', better / 2, view.byteLength)
  if (better) throw wrongLayout(layout, format, better, view.byteLength)
  if (isFormatAssumed && roughness(read, width, height) > (isDeclaredRaw ? NOISE : NOISE_IF_UNDECLARED))
    throw notTerrain()
}
