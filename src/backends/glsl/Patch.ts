import { ShaderChunk, type IUniform } from 'three'
import matteLightGlsl from './chunks/matteLight.glsl?raw'
import type { SharedShaders } from './SharedShaders'

/**
 * GLSL to insert after each of three's `#include`s, by the chunk's name. The key `before NAME` inserts it before one.
 */
export type Insertions = Record<string, string>

/** What Sward adds to a material's shaders. */
export interface Patch {
  /** Identifies the patch's GLSL in the program cache key. */
  key: string | (() => string)
  uniforms: Record<string, IUniform>
  vertex: Insertions
  fragment?: Insertions
  /** Gives the material the environment's uniforms and defines, and fills in `ENVIRONMENT_INCLUDE`. */
  shared?: SharedShaders
  /** Called if the material's own hook throws, or removes what the patch needs. It is then compiled without that hook. */
  onHookError?(error: unknown): void
}

// Up to r186, an environment's diffuse light arrives through the specular term, which matte materials drop.
const ambient = ShaderChunk.lights_fragment_end.includes('iblIrradiance') ? '(light + iblIrradiance)' : 'light'
/** Insert this after `lights_physical_pars_fragment`. The shader must define `matteResponse`. */
export const MATTE_LIGHT = `#define AMBIENT(light) ${ambient}\n${matteLightGlsl}`
