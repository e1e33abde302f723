import { Vector4, type Texture } from 'three'
import { AssetRef } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'
import {
  CLOUD_REPEAT,
  CLOUD_START,
  createCloudTexture,
  SHADOW_RAMP,
  shadowStart,
} from '../../engine/environment/cloudTexture'
import { SceneLights } from '../../engine/environment/SceneLights'
import { sharedSkyOf, type CloudSettings } from '../../engine/environment/sharedSky'
import { singleUse, type FeatureInput, type FeatureRenderer } from '../../engine/Feature'
import type { RenderContext } from '../../engine/RenderContext'

export interface CloudShadowsProps {
  /** A tiling image in which black is cloud and white is clear sky: a URL or a texture. @defaultValue generated clouds */
  map?: string | Texture
  /** Metres that about five generated clouds span, or one repeat of a `map`. @defaultValue 1200, or 260 with a `map` */
  size?: number
  /** 0..1: the share of the sky that the generated clouds cover. @defaultValue 0.4 */
  coverage?: number
  /** 0..1: how much of the sun a cloud hides. @defaultValue 0.75 */
  strength?: number
  /** Multiplies the wind's speed, at which they drift. @defaultValue 0.7 */
  speed?: number
}

/** When the user gives a `map`, the clouds of a `<Daylight>` cast no shadows of their own. */
const NO_SKY_SHADOWS: CloudSettings = { strength: 0 }
/** The place in a painted map that lies over the origin before the wind has moved it. */
const MAP_START = [0.37, 0.61] as const

/**
 * Updates the uniforms that `cloudShadows.glsl` describes. Under a `<Daylight>`, it steers that sky's clouds instead.
 */
export class Clouds implements FeatureRenderer<CloudShadowsProps> {
  private isOn = false
  private speed = 0
  private start: readonly number[] = CLOUD_START
  private generated: Texture | undefined
  private asked: CloudSettings | undefined
  private readonly image: AssetRef<Texture>
  private readonly lights: SceneLights
  private readonly sky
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
    this.sky = sharedSkyOf(context.scene)
    this.map = environment.addUniform<Texture | null>('cloudMap', null)
    environment.addUniform('cloudPlace', this.place)
    environment.addUniform('cloudShape', this.shape)
  }

  get showsWind(): boolean {
    return this.isOn
  }

  set({ uses }: FeatureInput<CloudShadowsProps>): void {
    const props = singleUse(uses, '<CloudShadows>')
    const { map, size = map ? 260 : 1200, coverage = 0.4, strength = 0.75, speed = 0.7 } = props ?? {}
    this.map.value = null
    const texture = wantTexture(this.image, map, 'the map of <CloudShadows>', false)
    this.ask(map ? NO_SKY_SHADOWS : props)
    this.isOn = props !== undefined && (map !== undefined || !this.sky.hasDaylight)
    this.enableShaders(this.isOn)
    this.speed = speed
    this.start = map ? MAP_START : CLOUD_START
    if (this.isOn) this.map.value = (map ? texture : (this.generated ??= createCloudTexture())) ?? null
    this.place.set(1 / (map ? size : size * CLOUD_REPEAT), 0, 0, this.map.value ? strength : 0)
    if (map) this.shape.set(1, -1, 0, 0)
    else this.shape.set(shadowStart(coverage), SHADOW_RAMP, 1, 0)
  }

  /** Clouds hide the sun and no other light, so they must know where it is. */
  update(): void {
    if (this.isOn) this.lights.update(this.context.scene)
  }

  prepare(): void {
    const { place, start } = this
    const { anchor, wind } = this.context.environment
    place.y = ((anchor.x - wind.travel.x * this.speed) * place.x + start[0]) % 1
    place.z = ((anchor.z - wind.travel.y * this.speed) * place.x + start[1]) % 1
  }

  dispose(): void {
    this.ask(undefined)
    this.image.release()
    this.generated?.dispose()
  }

  /** Sets or clears the sky's cloud settings. It does not clear those that another terrain has set. */
  private ask(settings: CloudSettings | undefined): void {
    if (settings || this.sky.clouds === this.asked) this.sky.clouds = settings
    this.asked = settings
  }
}
