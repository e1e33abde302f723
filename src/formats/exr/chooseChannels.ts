import type { DecodeJob } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import type { ExrChannel } from './exrParts'

const HEIGHTS = /height|elevation|altitude|displace/i
/** What Blender, Nuke and others call the layer of the picture itself. */
const MAIN_LAYER = /^$|(^|\.)(combined|composite|rgba?|beauty|image)$/i

const layerOf = ({ fullName }: ExrChannel) => fullName.slice(0, Math.max(0, fullName.lastIndexOf('.')))
export const suffixOf = ({ name }: ExrChannel) => name.slice(name.lastIndexOf('.') + 1)

/** The channels of one layer that make an image: RGB with any alpha, or a single one. */
function imageOf(layer: ExrChannel[], isMask: boolean): ExrChannel[] | undefined {
  const named = (suffix: string) => layer.filter((channel) => suffixOf(channel).toUpperCase() === suffix)
  const colours = ['R', 'G', 'B'].flatMap(named)
  if (colours.length === 3) return isMask ? [...colours, ...named('A')] : named('R')
  if (layer.length === 1) return layer
  // This layer has only some of R, G and B. A mask that asked for green or blue would silently get red, so it is
  // refused.
  if (isMask && named('G').length + named('B').length > 0) return undefined
  const isVector = named('X').length > 0
  const [grey] = [...(isVector ? [] : named('Y')), ...named('R')]
  return grey && [grey]
}

/**
 * Returns the channels to decode: the one that the user names, else one whose name suggests heights, else the main
 * image's.
 */
export function chooseChannels(channels: ExrChannel[], { result, heightChannel }: DecodeJob): ExrChannel[] {
  const isMask = result === 'raster'
  const onlyImage = (candidates: ExrChannel[]) => {
    const layers = [...new Set(candidates.map(layerOf))]
    return layers.length === 1 ? imageOf(candidates, isMask) : undefined
  }
  const heights = isMask ? [] : channels.filter(({ fullName }) => HEIGHTS.test(fullName))
  const chosen = heightChannel
    ? onlyImage(channels.filter((channel) => [channel.fullName, layerOf(channel)].includes(heightChannel)))
    : heights.length > 0
      ? onlyImage(heights)
      : (onlyImage(channels.filter((channel) => layerOf(channel) === '')) ??
        onlyImage(channels.filter((channel) => MAIN_LAYER.test(layerOf(channel)))) ??
        onlyImage(channels))
  if (chosen) return chosen
  const list = channels.map(({ fullName, type }) => `${fullName} (${['integer', 'half', 'float'][type]})`).join(', ')
  const remedy = isMask ? 'Export Y, R or RGB' : 'Set heightChannel to the one that holds the heights'
  throw new FormatError(`its channels are ${list.slice(0, 600)}`, remedy)
}
