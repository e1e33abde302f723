import { Vector4, type Texture } from 'three'
import { AssetRef } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'
import { SceneLights } from '../../engine/environment/SceneLights'
import { singleUse, type FeatureInput, type FeatureRenderer } from '../../engine/Feature'
import type { RenderContext } from '../../engine/RenderContext'

export interface CloudShadowsProps {
  /** A tiling image in which black is cloud and white is clear sky: a URL or a texture. @defaultValue generated noise */
  map?: string | Texture
  /** Metres that one repeat spans; the generated noise has about five clouds across. @defaultValue 260 */
  size?: number
  /** 0..1: the share of the sky that the generated clouds cover. @defaultValue 0.4 */
  coverage?: number
  /** 0..1: how much of the sun a cloud hides. @defaultValue 0.75 */
  strength?: number
  /** Multiplies the wind's speed, at which they drift. @defaultValue 0.7 */
  speed?: number
}

/** Half the width of a generated cloud's edge, in the noise's values. */
const EDGE = 0.05

/** Updates the uniforms that `cloudShadows.glsl` describes. */
export class Clouds implements FeatureRenderer<CloudShadowsProps> {
  private isOn = false
  private speed = 0
  private readonly image: AssetRef<Texture>
  private readonly lights: SceneLights
  private readonly map
  private readonly place = new Vector4()
  private readonly shape = new Vector4()

  constructor(
    private readonly context: RenderContext,
    private readonly enableShaders: (isOn: boolean) => void,
  ) {
    const { environment, assets } = context
    this.image = new AssetRef(assets)
    this.lights = new SceneLights(environment)
    this.map = environment.addUniform<Texture | null>('cloudMap', null)
    environment.addUniform('cloudPlace', this.place)
    environment.addUniform('cloudShape', this.shape)
  }

  set({ uses }: FeatureInput<CloudShadowsProps>): void {
    const props = singleUse(uses, '<CloudShadows>')
    const { map, size = 260, coverage = 0.4, strength = 0.75, speed = 0.7 } = props ?? {}
    this.map.value = this.context.environment.uniforms.noiseMap.value
    const texture = wantTexture(this.image, map, 'the map of <CloudShadows>', false)
    this.isOn = props !== undefined
    this.enableShaders(this.isOn)
    this.speed = speed
    if (texture) this.map.value = texture
    this.place.set(1 / size, 0, 0, !props || (map && !texture) ? 0 : strength)
    // The noise's values are bell-shaped, so this approximates the value that `coverage` of them lie below.
    const level = 0.5 + 0.095 * Math.log((coverage + 1e-4) / (1.0001 - coverage))
    if (texture) this.shape.set(1, 0, 0, 1)
    else this.shape.set(0, 1, level - EDGE, level + EDGE)
  }

  /** Clouds hide the sun and no other light, so they must know where it is. */
  update(): void {
    if (this.isOn) this.lights.update(this.context.scene)
  }

  prepare(): void {
    const { place } = this
    const { anchor, wind } = this.context.environment
    // Without these offsets, the clouds would start out lying exactly on the grass's own patches.
    place.y = ((anchor.x - wind.travel.x * this.speed) * place.x + 0.37) % 1
    place.z = ((anchor.z - wind.travel.y * this.speed) * place.x + 0.61) % 1
  }

  dispose(): void {
    this.image.release()
  }
}
