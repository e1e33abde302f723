import type { Camera, Object3D, Plane, WebGLRenderer, WebGLRenderTarget } from 'three'

const NO_PLANES: Plane[] = []

/** Clears a target and draws into it, whatever the app has set on its renderer, and leaves those settings as they were. */
export function renderOffscreen(
  renderer: WebGLRenderer,
  scene: Object3D,
  camera: Camera,
  target: WebGLRenderTarget,
): void {
  const { xr, clippingPlanes, autoClear } = renderer
  const previousTarget = renderer.getRenderTarget()
  const wasXr = xr.enabled
  xr.enabled = false
  renderer.autoClear = true
  renderer.clippingPlanes = NO_PLANES
  renderer.setRenderTarget(target)
  renderer.render(scene, camera)
  renderer.setRenderTarget(previousTarget)
  renderer.clippingPlanes = clippingPlanes
  renderer.autoClear = autoClear
  xr.enabled = wasXr
}
