import type { Camera, Mesh, Scene } from 'three'

/** Whether `WebGPURenderer` is drawing a shadow map, which it does as a whole render with the light's camera. */
export const isShadowPass = ({ overrideMaterial }: Scene) =>
  overrideMaterial !== null && 'isShadowPassMaterial' in overrideMaterial

/**
 * Lets a mesh choose what it draws for each camera, and for each light's shadow. `WebGPURenderer` calls
 * `onBeforeRender` in shadow passes too, and starts them in the middle of the first draw that needs a shadow.
 */
export function onBeforePass(
  mesh: Mesh,
  forCamera: (camera: Camera) => void,
  forShadow: (camera: Camera) => void,
): void {
  let isShadow = false
  let lastCamera: Camera | undefined
  mesh.onBeforeRender = (_renderer, _scene, camera) => isShadow || forCamera((lastCamera = camera))
  mesh.onBeforeShadow = (_renderer, _object, _camera, shadowCamera) => {
    isShadow = true
    forShadow(shadowCamera)
  }
  mesh.onAfterShadow = () => {
    isShadow = false
    if (lastCamera) forCamera(lastCamera)
  }
}
