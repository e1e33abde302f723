import { DataArrayTexture, LinearFilter, RedFormat, Uniform } from 'three'
import { DEPTH_TEXELS, type WaterPatch } from '../../streaming/water/WaterPatch'

const LAYER_BYTES = DEPTH_TEXELS * DEPTH_TEXELS
const FEWEST_LAYERS = 16

function createTexture(layers: number): DataArrayTexture {
  const texture = new DataArrayTexture(new Uint8Array(layers * LAYER_BYTES), DEPTH_TEXELS, DEPTH_TEXELS, layers)
  texture.format = RedFormat
  texture.minFilter = texture.magFilter = LinearFilter
  texture.needsUpdate = true
  return texture
}

/** The depths of the patches that are drawn, each in a layer of one texture, so that all water takes one draw. */
export class DepthMaps {
  readonly uniform = new Uniform(createTexture(FEWEST_LAYERS))
  private readonly layers: (WaterPatch | undefined)[] = []

  get bytes(): number {
    return this.uniform.value.image.depth * LAYER_BYTES
  }

  /** Holds exactly these patches from now on, and returns the layer of each. */
  hold(patches: readonly WaterPatch[]): number[] {
    const { uniform, layers } = this
    if (patches.length > uniform.value.image.depth) {
      uniform.value.dispose()
      uniform.value = createTexture(Math.ceil(1.5 * patches.length))
      layers.length = 0
    }
    const wanted = new Set<WaterPatch | undefined>(patches)
    for (let layer = 0; layer < layers.length; layer++) if (!wanted.has(layers[layer])) layers[layer] = undefined
    const texture = uniform.value
    return patches.map((patch) => {
      if (layers.includes(patch)) return layers.indexOf(patch)
      const layer = layers.includes(undefined) ? layers.indexOf(undefined) : layers.length
      layers[layer] = patch
      texture.image.data!.set(patch.waterDepths, layer * LAYER_BYTES)
      texture.addLayerUpdate(layer)
      texture.needsUpdate = true
      return layer
    })
  }

  /** After a lost context, three would upload only the layers that had changed last. */
  restore(): void {
    this.uniform.value.clearLayerUpdates()
    this.layers.forEach((_, layer) => this.uniform.value.addLayerUpdate(layer))
    this.uniform.value.needsUpdate = true
  }

  dispose(): void {
    this.uniform.value.dispose()
  }
}
