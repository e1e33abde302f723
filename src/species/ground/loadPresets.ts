import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'
import type { LayerPreset } from '../../core/description/types'
import { runInSlices } from '../runInSlices'
import { paintPreset } from './groundPresets'
import { SIDE } from './noiseField'

const painted = new Map<LayerPreset, Promise<Uint8Array>>()

export interface PresetImages {
  /** The presets in the order of the texture, in which each has two slices. */
  names: readonly LayerPreset[]
  texture: DataArrayTexture
  dispose(): void
}

/** Averages each square of four texels, as the GPU does for a mip level. */
function halve(images: Uint8Array): Uint8Array {
  const row = 4 * SIDE
  const half = new Uint8Array(images.length / 4)
  for (let start = 0, to = 0; start < images.length; start += 2 * row) {
    for (let at = start; at < start + row; at += (at & 3) === 3 ? 5 : 1)
      half[to++] = (images[at] + images[at + 4] + images[at + row] + images[at + row + 4] + 2) >> 2
  }
  return half
}

/** Returns these presets in one texture. Each is painted only once on a page. */
export async function loadPresets(names: readonly LayerPreset[], isHalved: boolean): Promise<PresetImages> {
  const side = isHalved ? SIDE / 2 : SIDE
  const presetBytes = 8 * side * side
  const data = new Uint8Array(names.length * presetBytes)
  for (const name of names) if (!painted.has(name)) painted.set(name, runInSlices(paintPreset(name)))
  for (const [index, name] of names.entries()) {
    const images = await painted.get(name)!
    data.set(isHalved ? halve(images) : images, index * presetBytes)
  }
  const texture = new DataArrayTexture(data, side, side, 2 * names.length)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = texture.needsUpdate = true
  return { names, texture, dispose: () => texture.dispose() }
}
