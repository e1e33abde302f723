import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'
import type { LayerPreset } from '../../core/description/types'
import { paintPreset } from './groundPresets'
import { SIDE, TEXELS, type Work } from './noiseField'

const SLICE_MILLISECONDS = 4
const PRESET_BYTES = TEXELS * 8

const painted = new Map<LayerPreset, Promise<Uint8Array>>()

/** Runs the work in short tasks. They are messages, since browsers slow down chains of timers. */
function runInSlices<Result>(work: Work<Result>): Promise<Result> {
  const { port1, port2 } = new MessageChannel()
  return new Promise<Result>((resolve, reject) => {
    port1.onmessage = () => {
      try {
        const end = performance.now() + SLICE_MILLISECONDS
        let step = work.next()
        while (!step.done && performance.now() < end) step = work.next()
        if (step.done) resolve(step.value)
        else port2.postMessage(0)
      } catch (error) {
        reject(error)
      }
    }
    port2.postMessage(0)
  }).finally(() => port1.close())
}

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
