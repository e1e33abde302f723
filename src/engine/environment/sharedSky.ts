import type { Color, Object3D, Vector3 } from 'three'
import { memoize } from '../../core/memoize'

/** The props of `<CloudShadows>` that control the clouds of a `<Daylight>`. */
export interface CloudSettings {
  size?: number
  coverage?: number
  strength?: number
  speed?: number
}

/** The lights of three's `CSM` addon, which stand in for the sun. */
export interface CascadeLights {
  lightDirection?: Vector3
  lights?: readonly { color: Color; intensity: number }[]
}

/** The state that the features which light one scene share, since they cannot import each other. */
export interface SharedSky {
  hasDaylight: boolean
  clouds?: CloudSettings
  cascades?: CascadeLights
  /** The values of the scene's `<Season>`. */
  season?: { readonly snow: number }
}

export const sharedSkyOf = /* @__PURE__ */ memoize<Object3D, SharedSky>(() => ({ hasDaylight: false }))
