import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'
import type { LayerPreset } from '../../core/description/types'
import { runInSlices } from '../runInSlices'
import { paintPreset } from './groundPresets'
import { SIDE, TEXELS } from './noiseField'

const PRESET_BYTES = TEXELS * 8

const painted = new Map<LayerPreset, Promise<Uint8Array>>()

export interface PresetImages {
  /** The presets in the order of the texture, in which each has two slices. */
  names: readonly LayerPreset[]
  texture: DataArrayTexture
  dispose(): void
}

/** Returns these presets in one texture. Each is painted only once on a page. */
export async function loadPresets(names: readonly LayerPreset[]): Promise<PresetImages> {
  const data = new Uint8Array(names.length * PRESET_BYTES)
  for (const [index, name] of names.entries()) {
    if (!painted.has(name)) painted.set(name, runInSlices(paintPreset(name)))
    data.set(await painted.get(name)!, index * PRESET_BYTES)
  }
  const texture = new DataArrayTexture(data, SIDE, SIDE, 2 * names.length)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = texture.needsUpdate = true
  return { names, texture, dispose: () => texture.dispose() }
}
