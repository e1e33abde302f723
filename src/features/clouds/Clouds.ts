import type { Texture, Vector2 } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { AssetRef, type AssetCache } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'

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

/** Keeps the cloud uniforms of `environment.glsl`. */
export class Clouds {
  private speed = 0
  private readonly loan: AssetRef<Texture>

  constructor(
    private readonly field: RenderContext,
    lender: AssetCache,
  ) {
    this.loan = new AssetRef(lender)
  }

  set(props: CloudShadowsProps | undefined): void {
    const { map, size = 260, coverage = 0.4, strength = 0.75, speed = 0.7 } = props ?? {}
    const { cloudMap, cloudPlace, cloudShape, noiseMap } = this.field.uniforms
    const texture = wantTexture(this.loan, map, 'the map of <CloudShadows>', false)
    this.field.define('CLOUDS', props !== undefined)
    this.speed = speed
    cloudMap.value = texture ?? noiseMap.value
    cloudPlace.value.set(1 / size, 0, 0, map && !texture ? 0 : strength)
    // The noise is bell-shaped; this is close to the value that the given share of it lies below.
    const level = 0.5 + 0.095 * Math.log((coverage + 1e-4) / (1.0001 - coverage))
    if (texture) cloudShape.value.set(1, 0, 0, 1)
    else cloudShape.value.set(0, 1, level - EDGE, level + EDGE)
  }

  drift(travel: Vector2): void {
    const { anchor, uniforms } = this.field
    const place = uniforms.cloudPlace.value
    // Off the origin, or the clouds would start out lying on the grass's own patches.
    place.y = ((anchor.x - travel.x * this.speed) * place.x + 0.37) % 1
    place.z = ((anchor.z - travel.y * this.speed) * place.x + 0.61) % 1
  }

  dispose(): void {
    this.loan.release()
  }
}
