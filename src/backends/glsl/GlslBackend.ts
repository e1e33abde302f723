import type { Camera, IUniform, Material, ShaderMaterialParameters } from 'three'
import type { Backend } from '../../engine/Backend'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { RenderContext } from '../../engine/RenderContext'
import type { Mirror } from './Mirror'
import type { Patch } from './Patch'
import type { Picture } from './Picture'
import type { SharedDefines } from './SharedDefines'
import type { SharedShaders } from './SharedShaders'

export type GlslMaterial = Material & { uniforms: Record<string, IUniform> }

/** A back end as the features' `glsl` folders see it: it makes materials of their GLSL, for either of three's renderers. */
export interface GlslBackend extends Backend {
  readonly shaders: SharedShaders
  /** Whether a cut-out that is being drawn now should use alpha-to-coverage. */
  readonly hasSamples: boolean
  readonly maxAnisotropy: number
  createDefines(): SharedDefines
  /** Returns a material whose shaders are written as for a `ShaderMaterial`, and which draws into an offscreen target. */
  createPassMaterial(parameters: ShaderMaterialParameters): GlslMaterial
  /** Returns such a material for a mesh in the scene. With `toneMapsPerVertex`, its vertex shader calls `toOutput`. */
  createPlantMaterial(parameters: ShaderMaterialParameters, toneMapsPerVertex?: boolean): GlslMaterial
  /** Extends one of those, or one of three's own, and returns it. */
  patch<M extends Material>(material: M, patch: Patch): M
  /** The WebGL back end is in every app's bundle, so it leaves its mirror to the water. */
  createMirror?(): Mirror
  /** Called before each draw of one of the terrain's materials. */
  setCamera(camera: Camera): void
  /** Compiles, draws and reads a picture without making the page wait. It returns the bottom row first. */
  readPicture(picture: Picture): Promise<Uint8Array>
  /** Loads the code for the `shader` and `emissive` props. */
  loadHooks(context: RenderContext): Promise<HookBuilder>
}

export function glslOf({ backend }: RenderContext): GlslBackend {
  return backend as GlslBackend
}
