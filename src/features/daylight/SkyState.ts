import { Matrix4, Vector2, Vector3, type DataTexture } from 'three'
import { CLOUD_REPEAT, CLOUD_START, createCloudTexture, shadowStart } from '../../engine/environment/cloudTexture'
import type { CloudSettings } from '../../engine/environment/sharedSky'
import { DEFAULT_DAYLIGHT, type DaylightSettings } from './daylightSettings'
import { SkyColors } from './SkyColors'
import { findSun } from './sunPosition'

/** The number of `vec4`s that `daylight.glsl` reads. */
export const SKY_VECTORS = 15
/** The place in `values` of the distance at which the haze closes, which differs from camera to camera. */
export const FAR_EDGE = 19

/** The metres that about five clouds span, and the height of their base as a share of that. */
const CLOUD_SIZE = 4500
const CLOUD_HEIGHT = 0.36
const CLOUD_SPEED = 2
const CLOUD_STRENGTH = 0.85
/**
 * The least sine of the sun's elevation for cloud shadows. With a lower one, their clouds would lie beyond the horizon.
 */
const LOWEST_RAY = 0.2
const NO_SETTINGS: CloudSettings = {}

/** All that shaders know about the daylight, packed as `daylight.glsl` describes it. */
export class SkyState {
  readonly values = new Float32Array(4 * SKY_VECTORS)
  readonly cloudMap = createCloudTexture()
  /** The heights of the terrain's shadows, and the transform from world space to that map's u, height and v. */
  shadeMap: DataTexture | null = null
  readonly worldToShade = new Matrix4()
  /** The share of that map over which its shadows fade out at each edge. */
  shadeFade = 1
  readonly toSun = new Vector3()
  /** The direction to the sun by day, and to the moon by night. */
  readonly toLight = new Vector3()
  readonly colors = new SkyColors()
  /** Metres that the air has moved, along world X and Z. */
  readonly travel = new Vector2()
  /** The world height of the lowest land around, where the haze is thickest. */
  floor = 0
  /** Metres from the camera at which the ground ends. */
  viewDistance = Infinity
  /** The share of light that the air scatters in each metre, at the floor. */
  density = 0
  /** What the colours were last worked out for. */
  private readonly shown = { ...DEFAULT_DAYLIGHT, hour: NaN, snow: 0 }

  update(settings: DaylightSettings, clouds = NO_SETTINGS): void {
    const { values, colors, shown } = this
    const cloudiness = clouds.coverage ?? settings.cloudiness
    const isSameSun =
      shown.hour === settings.hour && shown.latitude === settings.latitude && shown.north === settings.north
    if (!isSameSun || shown.cloudiness !== cloudiness || shown.haze !== settings.haze || shown.snow !== colors.snow) {
      Object.assign(shown, settings).cloudiness = cloudiness
      shown.snow = colors.snow
      this.updateColors()
    }
    values[15] = this.floor
    this.placeClouds(clouds)
    for (let at = 0; at < 12; at++)
      values[44 + at] = this.shadeMap ? this.worldToShade.elements[4 * (at % 4) + (at >> 2)] : 0
    values[59] = 1 / this.shadeFade
  }

  private updateColors(): void {
    const { values, colors, toSun, toLight, shown } = this
    colors.set(findSun(shown, toSun), shown)
    toLight.copy(toSun).multiplyScalar(colors.isMoonlit ? -1 : 1)
    const { haze } = shown
    this.density = 4e-5 * Math.expm1(4.6 * haze) * (1 + 2.5 * haze ** 6) * (1 + 0.8 * colors.overcast)

    toSun.toArray(values, 0)
    values[3] = colors.mist
    toLight.toArray(values, 4)
    colors.zenith.toArray(values, 8)
    values[11] = this.density
    colors.horizon.toArray(values, 12)
    colors.glow.toArray(values, 16)
    // The sky blends these three as their roots, since an even mix of orange and blue light is grey.
    for (let at = 8; at < 19; at++) if (at % 4 < 3) values[at] = Math.sqrt(values[at])
    colors.halo.toArray(values, 20)
    colors.cloudLight.toArray(values, 24)
    colors.cloudShade.toArray(values, 28)
    colors.bounce.toArray(values, 32)
    values[35] = colors.stars
    colors.ambient.toArray(values, 36)
    values[39] = colors.overcast
    values[23] = shadowStart(shown.cloudiness)
    colors.direct.toArray(values, 56)
  }

  private placeClouds({ size = CLOUD_SIZE, speed = CLOUD_SPEED, strength = CLOUD_STRENGTH }: CloudSettings): void {
    const { values, toSun, toLight, travel } = this
    const period = size * CLOUD_REPEAT
    const height = size * CLOUD_HEIGHT
    const run = height / Math.max(Math.abs(toSun.y), LOWEST_RAY)
    values[7] = strength * (1 - this.colors.overcast)
    values[27] = 1 / period
    values[31] = height
    // The clouds keep their place relative to the sun's rays. So they pass quickly while the hour runs, as in a time
    // lapse, but their shadows move with the wind alone, and the origin starts in the sun at every hour.
    values[40] = (CLOUD_START[0] - (travel.x * speed + toSun.x * run) / period) % 1
    values[41] = (CLOUD_START[1] - (travel.y * speed + toSun.z * run) / period) % 1
    values[42] = toLight.x * (run / height)
    values[43] = toLight.z * (run / height)
  }
}
