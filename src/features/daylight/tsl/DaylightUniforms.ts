import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RGFormat, Vector4, type Texture } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import { renderUniform } from '../../../backends/webgpu/renderUniform'
import type { SceneDaylight } from '../../../backends/webgpu/sceneDaylight'
import { List, Sampler, type Constant, type Value } from '../../../backends/webgpu/translator/values'
import { tsl } from '../../../backends/webgpu/tsl'
import type { DaylightRig } from '../DaylightRig'
import daylightGlsl from '../glsl/daylight.glsl?raw'
import { GRID } from '../HeightGrid'
import { FAR_EDGE, SKY_VECTORS } from '../SkyState'

const listOf = (items: Value[]) => new List((index) => items[(index as Constant).value])

function samplerOf(texture: Texture): Sampler {
  const node = tsl.uniformTexture(texture)
  return new Sampler('sampler2D', () => node)
}

function vectorOf(rig: DaylightRig, index: number): Value {
  return renderUniform(new Vector4(), (vector, { camera }) => {
    vector.fromArray(rig.state.values, 4 * index)
    if (index === FAR_EDGE >> 2) vector.setComponent(FAR_EDGE % 4, rig.hazeDistance(camera!))
  })
}

/** The uniforms of `daylight.glsl`, as nodes. */
export class DaylightUniforms implements SceneDaylight {
  readonly glsl = daylightGlsl
  readonly variables: Record<string, Value>
  /** Not every device can filter 32-bit floats, and WebGPU does not convert them as they are uploaded. */
  private readonly halfFloats = new Uint16Array(2 * GRID * GRID)
  private readonly shadeMap = new DataTexture(this.halfFloats, GRID, GRID, RGFormat, HalfFloatType)
  private copied: Texture | undefined
  private copiedVersion = 0

  constructor(private readonly rig: DaylightRig) {
    this.shadeMap.minFilter = this.shadeMap.magFilter = LinearFilter
    this.shadeMap.needsUpdate = true
    this.variables = {
      daylightValues: listOf(Array.from({ length: SKY_VECTORS }, (_, index) => vectorOf(rig, index))),
      daylightMaps: listOf([rig.state.cloudMap, this.shadeMap].map(samplerOf)),
    }
  }

  /** Uploads the maps that have changed. Three would not, for a mesh that has stayed as it was. */
  update(renderer: WebGPURenderer): void {
    const { halfFloats, shadeMap } = this
    const { shadeMap: source, cloudMap } = this.rig.state
    renderer.initTexture(cloudMap)
    if (!source || (source === this.copied && source.version === this.copiedVersion)) return
    this.copied = source
    this.copiedVersion = source.version
    const floats = source.image.data!
    for (let at = 0; at < halfFloats.length; at++) halfFloats[at] = DataUtils.toHalfFloat(floats[at])
    shadeMap.needsUpdate = true
    renderer.initTexture(shadeMap)
  }

  dispose(): void {
    this.shadeMap.dispose()
  }
}
