import { channelIndex } from '../layers/masks'
import { withoutAbsentPlants } from './absentPlants'
import { FILE_PROPS, fullValue, isFileSource, type LoadedFiles } from './files'
import { isLiveValue } from './isLiveValue'
import { FORMAT_VERSION } from './landscapeSchema'
import type { LandscapeDescription, MaskOptions, Samples } from './types'

const isUrl = (source: unknown) => typeof source === 'string' || source instanceof URL

function fractions({ data, width, height }: Samples): Samples {
  const full = fullValue(data)
  return { data: Array.from(data, (sample) => sample / full), width, height }
}

function inlineHeightmap({ heightmap }: LandscapeDescription, files: LoadedFiles): LandscapeDescription {
  if (heightmap === undefined || isUrl(heightmap)) return {}
  const samples = isFileSource(heightmap) ? files.heightmap! : heightmap
  const unit = samples.unit ?? (fullValue(samples.data) > 1 ? 'fraction' : undefined)
  const data = unit === 'metres' ? Array.from(samples.data) : fractions(samples).data
  const { width, height, size } = samples
  const applied = Object.fromEntries(FILE_PROPS.map((name) => [name, undefined]))
  return { heightmap: { data, width, height, unit, size }, ...applied }
}

function inlineMask(mask: MaskOptions, files: LoadedFiles): MaskOptions {
  const { src } = mask
  if (src === undefined || isUrl(src)) return mask
  if (!isFileSource(src)) return { ...mask, src: fractions(src) }
  const { data, width, height, channels, full } = files.masks.get(src)!
  const offset = channelIndex(channels, mask.channel ?? 'r')
  const samples = Array.from({ length: width * height }, (_, index) => data[index * channels + offset] / full)
  return { ...mask, src: { data: samples, width, height }, channel: undefined }
}

/** Plain JSON that gives the same landscape. Files given as bytes become samples; URLs stay URLs. */
export function toJSON(description: LandscapeDescription, files: LoadedFiles): LandscapeDescription {
  const unsaveable: string[] = []
  const copy = (value: unknown, path: string): unknown => {
    // JSON has no infinity, and an open-ended rule needs one.
    if (typeof value === 'number') return Number.isFinite(value) ? value : Math.sign(value) * Number.MAX_VALUE
    if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array)
    if (value instanceof URL) return value.href
    if (Array.isArray(value))
      return value.map((item, index) => copy(item, typeof item === 'number' ? '' : `${path}[${index}]`))
    if (isLiveValue(value)) return unsaveable.push(path.slice(1))
    if (typeof value !== 'object' || value === null) return value
    const entries = Object.entries(path.endsWith('.mask') ? inlineMask(value, files) : value)
    return Object.fromEntries(
      entries.filter(([, item]) => item !== undefined).map(([key, item]) => [key, copy(item, `${path}.${key}`)]),
    )
  }
  const json = copy(
    { ...withoutAbsentPlants(description), ...inlineHeightmap(description, files), version: FORMAT_VERSION },
    '',
  )
  if (unsaveable.length === 0) return json as LandscapeDescription
  throw new Error(
    `Sward: toJSON() cannot save ${unsaveable.join(', ')}: JSON holds no functions or three.js objects. Use data or a URL instead.`,
  )
}
