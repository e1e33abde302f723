import type { Ref } from 'react'
import type { Vector3 } from 'three'

/** Changes the light from `useFrame`, with no React render. A value lasts until its prop changes. */
export interface DaylightHandle {
  /** Any number of hours can be assigned. It wraps round to 0..24. */
  hour: number
  cloudiness: number
  haze: number
  /** The unit vector toward the sun, in world space. It points below the horizon at night. */
  readonly sunDirection: Readonly<Vector3>
}

export interface DaylightProps {
  /** 0..24: the time of day. The sun rises at about 5.5, is highest at 12 and sets at about 18.5. @defaultValue 9 */
  hour?: number
  /** 0..1: about the share of the sky that clouds cover. 1 is overcast. @defaultValue 0.35 */
  cloudiness?: number
  /** 0..1: 0 is perfectly clear air, 0.6 a misty day and 1 fog. @defaultValue 0.3 */
  haze?: number
  /** Degrees north of the equator, or south if negative. The sun stands higher near 0. @defaultValue 45 */
  latitude?: number
  /** Degrees by which north is turned from −Z toward +X. It turns the sun's whole path. @defaultValue 0 */
  north?: number
  /** Whether objects cast shadows. It switches the canvas's shadow maps on. @defaultValue true */
  shadows?: boolean
  /** Metres ahead of the camera at which objects' shadows have faded out. Less gives sharper ones. @defaultValue 120 */
  shadowDistance?: number
  /** False draws no sky, so that the scene's own background shows. @defaultValue true */
  sky?: boolean
  /** Receives the handle, which changes `hour`, `cloudiness` and `haze` from `useFrame`. */
  ref?: Ref<DaylightHandle>
}
