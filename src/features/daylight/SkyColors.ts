import { Color, MathUtils, type Vector3 } from 'three'
import { clamp, saturate } from '../../core/scalar'

/** The sun's elevations, in degrees, at which the colours below are given. */
const ELEVATIONS = [-15, -7, -1.5, 2, 7, 16, 40]
/** Below this elevation of the sun, the moon lights the scene. Both are dark there, so the change does not show. */
const MOONRISE = ELEVATIONS[2]

// Linear light before tone mapping, from night to noon. They are graded by eye: the night is far brighter than a real
// one, as it seems to eyes that have adapted.
// prettier-ignore
const COLORS = {
  zenith:     [[0.008, 0.017, 0.042], [0.014, 0.032, 0.09], [0.03, 0.075, 0.19], [0.045, 0.12, 0.26], [0.05, 0.15, 0.33], [0.055, 0.17, 0.41], [0.052, 0.17, 0.47]],
  horizon:    [[0.036, 0.06, 0.11], [0.07, 0.1, 0.19], [0.2, 0.22, 0.34], [0.36, 0.36, 0.46], [0.44, 0.5, 0.6], [0.45, 0.6, 0.78], [0.44, 0.64, 0.92]],
  glow:       [[0.036, 0.06, 0.11], [0.3, 0.18, 0.15], [1.15, 0.45, 0.14], [1.6, 0.68, 0.18], [1.6, 0.92, 0.34], [1.25, 0.98, 0.6], [0.72, 0.8, 0.9]],
  halo:       [[0.04, 0.06, 0.1], [0.015, 0.022, 0.04], [0, 0, 0], [1.5, 0.5, 0.1], [1.6, 0.85, 0.3], [1.3, 0.98, 0.58], [0.9, 0.82, 0.68]],
  cloudLight: [[0.06, 0.08, 0.125], [0.1, 0.09, 0.15], [0.8, 0.3, 0.22], [1.45, 0.62, 0.32], [1.6, 1.05, 0.62], [1.7, 1.45, 1.15], [1.8, 1.72, 1.6]],
  cloudShade: [[0.012, 0.019, 0.04], [0.03, 0.038, 0.08], [0.1, 0.095, 0.17], [0.19, 0.17, 0.25], [0.27, 0.27, 0.36], [0.33, 0.39, 0.52], [0.38, 0.47, 0.64]],
  direct:     [[0.34, 0.46, 0.85], [0.2, 0.26, 0.5], [0, 0, 0], [3.4, 1.35, 0.5], [4.3, 2.35, 1.1], [3.8, 2.7, 1.7], [2.95, 2.45, 1.85]],
  ambient:    [[0.42, 0.56, 1.05], [0.6, 0.72, 1.3], [1.15, 1.15, 1.75], [1.3, 1.32, 1.9], [1.2, 1.35, 1.9], [0.9, 1.14, 1.65], [0.7, 0.93, 1.36]],
}

/** Under a closed sky, each colour becomes this factor times the brightness of the ambient light. */
// prettier-ignore
const OVERCAST = {
  zenith: [0.36, 0.39, 0.45], horizon: [0.45, 0.49, 0.55], glow: [0.58, 0.58, 0.58], halo: [0.1, 0.1, 0.09],
  cloudLight: [0.8, 0.82, 0.85], cloudShade: [0.24, 0.27, 0.33], ambient: [1.6, 1.7, 2.0],
}

/** The share of the sun's light that gets through a closed sky. */
const OVERCAST_SUN = 0.14

const NAMES = Object.keys(COLORS) as (keyof typeof COLORS)[]
/** The share of light that ordinary land reflects back up. */
const LAND = new Color(0.125, 0.155, 0.075)
/** The same for land under snow, of which trees and rocks stay dark. */
const SNOWY_LAND = new Color(0.42, 0.45, 0.5)

/** The colours of the sky and of its light, for a position of the sun. */
export class SkyColors {
  readonly zenith = new Color()
  /** The horizon away from the sun. */
  readonly horizon = new Color()
  /** The horizon under the sun. */
  readonly glow = new Color()
  /** The light that the air scatters close around the sun or the moon. */
  readonly halo = new Color()
  readonly cloudLight = new Color()
  readonly cloudShade = new Color()
  /** The light of the sun or the moon. */
  readonly direct = new Color()
  /** The light of the whole sky, from above. */
  readonly ambient = new Color()
  /** The light that comes back from the land, from below. */
  readonly bounce = new Color()
  isMoonlit = false
  /** 0..1: how far the sky has closed into one grey sheet. */
  overcast = 0
  /** 0..1: how well the stars show. */
  stars = 0
  /** 0..1: how much mist lies in the valleys. */
  mist = 0
  /** 0..1: the snow on the land. Set it before `set`. */
  snow = 0
  private readonly other = new Color()

  set(toSun: Vector3, { cloudiness, haze }: { cloudiness: number; haze: number }): void {
    const { other } = this
    const elevation = Math.asin(clamp(toSun.y, -1, 1)) * MathUtils.RAD2DEG
    let key = 0
    while (key < ELEVATIONS.length - 2 && elevation > ELEVATIONS[key + 1]) key++
    const share = saturate((elevation - ELEVATIONS[key]) / (ELEVATIONS[key + 1] - ELEVATIONS[key]))
    for (const name of NAMES)
      this[name].fromArray(COLORS[name][key]).lerp(other.fromArray(COLORS[name][key + 1]), share)

    this.isMoonlit = elevation < MOONRISE
    this.stars = 1 - MathUtils.smoothstep(elevation, -13, -4)
    this.mist = 1 - MathUtils.smoothstep(elevation, 5, 35)
    this.overcast = MathUtils.smoothstep(cloudiness, 0.55, 1)
    // Thick fog scatters the sun's light as a closed sky does.
    const grey = Math.max(this.overcast, 0.7 * MathUtils.smoothstep(haze, 0.55, 1))
    const brightness = this.ambient.g * (0.55 + 0.45 * saturate(elevation / 25))
    const night = saturate(-elevation / 8)
    for (const name of NAMES) {
      if (name === 'direct') other.copy(this.direct).multiplyScalar(OVERCAST_SUN)
      else {
        // A trace of the hour's own colour stays by day. The night keeps nearly all of its blue.
        other.fromArray(OVERCAST[name]).multiplyScalar(brightness)
        other.lerp(this[name], 0.12 + 0.84 * night)
      }
      this[name].lerp(other, grey)
    }
    this.bounce
      .copy(this.direct)
      .multiplyScalar(Math.abs(toSun.y))
      .add(this.ambient)
      .multiply(other.lerpColors(LAND, SNOWY_LAND, this.snow))
  }
}
