import type { Raster } from '../../core/raster'
import { damaged } from '../FormatError'
import { checkInflatedLength } from './checkInflatedLength'
import { decodeSamples, type Samples } from './decodeSamples'
import { parsePng } from './parsePng'

export function decodePng({ bytes }: { bytes: Uint8Array }): Raster {
  const file = parsePng(bytes)
  checkInflatedLength(file)
  const samples = decodeSamples(file)

  const { header, palette, transparency } = file
  const { width, height, channels } = header
  if (palette) return { width, height, full: 255, ...lookUpPalette(samples, palette, transparency) }

  const full = 2 ** header.depth - 1
  const hasAlpha = channels % 2 === 0
  if (hasAlpha || transparency?.length !== channels * 2) return { data: samples, width, height, channels, full }

  const key = Array.from({ length: channels }, (_, i) => ((transparency[2 * i] << 8) | transparency[2 * i + 1]) & full)
  return { data: keyOut(samples, key, full), width, height, channels: channels + 1, full }
}

function lookUpPalette(indices: Samples, palette: Uint8Array, alphas?: Uint8Array): Pick<Raster, 'data' | 'channels'> {
  const colours = Math.floor(palette.length / 3)
  const channels = alphas ? 4 : 3
  const data = new Uint8Array(indices.length * channels)
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i]
    if (index >= colours) throw damaged('PNG', `a pixel uses entry ${index} of a palette of ${colours} colours`)
    for (let channel = 0; channel < 3; channel++) data[i * channels + channel] = palette[index * 3 + channel]
    if (alphas) data[i * channels + 3] = index < alphas.length ? alphas[index] : 255
  }
  return { data, channels }
}

/** Adds an alpha channel that is zero where a pixel has the key colour. */
function keyOut(samples: Samples, key: number[], full: number): Samples {
  const length = (samples.length / key.length) * (key.length + 1)
  const data = full > 255 ? new Uint16Array(length) : new Uint8Array(length)
  for (let from = 0, to = 0; to < length; to++) {
    for (let channel = 0, alpha = to + key.length; channel < key.length; channel++, from++, to++) {
      data[to] = samples[from]
      if (samples[from] !== key[channel]) data[alpha] = full
    }
  }
  return data
}
