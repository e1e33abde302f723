import type { Color, Object3D, Vector3 } from 'three'

/** What `<CloudShadows>` asks of the clouds in a sky. */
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

/** How the features that light one scene learn of each other. */
export interface SharedSky {
  hasDaylight: boolean
  clouds?: CloudSettings
  cascades?: CascadeLights
  /** The values of the scene's `<Season>`. */
  season?: { readonly snow: number }
}

const byScene = new WeakMap<Object3D, SharedSky>()

export function sharedSkyOf(scene: Object3D): SharedSky {
  if (!byScene.has(scene)) byScene.set(scene, { hasDaylight: false })
  return byScene.get(scene)!
}
