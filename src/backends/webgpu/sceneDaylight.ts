import type { Object3D } from 'three'
import type { Value } from './translator/values'

/** What a `<Daylight>` adds to the shaders of its scene. */
export interface SceneDaylight {
  /** It follows `lights_pars_begin`, as it does on `WebGLRenderer`. */
  readonly glsl: string
  /** The values of that GLSL's uniforms, which all materials share. */
  readonly variables: Record<string, Value>
}

/** A daylight brings lights with it, so three builds every material again when an entry comes or goes. */
export const sceneDaylights = new WeakMap<Object3D, SceneDaylight>()
