import type { Camera, Material, Mesh, Object3D, Scene } from 'three'
import { nativeOf, type NativeFunction } from './translator/values'
import { tsl } from './tsl'

/** What `override.glsl` needs on node materials, whose output is encoded by a later pass. */
export function overrideFunctions({ defines }: Material): Record<string, NativeFunction> {
  if (defines?.OVERRIDE !== 1) return { linearToOutputTexel: (color) => color() }
  // Three's normal material decodes its colour, so that the encoding leaves the normal as it is.
  return {
    overrideOutput: nativeOf((normal) => tsl.vec4(tsl.sRGBTransferEOTF(tsl.normalize(normal).mul(0.5).add(0.5)), 1)),
  }
}

/** Calls the `onBeforeRender` of a mesh's material, in which Sward's materials adapt their defines and blending to a pass. */
export function adaptMaterial(object: Object3D, renderer: object, scene: Scene, camera: Camera): void {
  const { material, geometry } = object as Mesh<never, Material>
  if (material && 'shaderSource' in material)
    material.onBeforeRender(renderer as never, scene, camera, geometry, object, null as never)
}
