import { Color, type Camera, type Object3D, type Plane, type WebGLRenderer, type WebGLRenderTarget } from 'three'

const NO_PLANES: Plane[] = []
const clearColor = new Color()

/** Clears a target and draws into it. The app's renderer settings are ignored for the draw, and restored after it. */
export function renderOffscreen(
  renderer: WebGLRenderer,
  scene: Object3D,
  camera: Camera,
  target: WebGLRenderTarget,
  layer = 0,
): void {
  const { xr, clippingPlanes, autoClear } = renderer
  const previousTarget = renderer.getRenderTarget()
  const wasXr = xr.enabled
  const clearAlpha = renderer.getClearAlpha()
  renderer.getClearColor(clearColor)
  xr.enabled = false
  renderer.setClearColor(0, 0)
  renderer.autoClear = true
  renderer.clippingPlanes = NO_PLANES
  renderer.setRenderTarget(target, layer)
  renderer.render(scene, camera)
  renderer.setRenderTarget(previousTarget)
  renderer.clippingPlanes = clippingPlanes
  renderer.autoClear = autoClear
  renderer.setClearColor(clearColor, clearAlpha)
  xr.enabled = wasXr
}
