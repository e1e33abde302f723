import type { Camera, Object3D, WebGLRenderTarget } from 'three'

/** Something to draw offscreen and read back. */
export interface Picture {
  object: Object3D
  camera: Camera
  /** It has four bytes for each pixel. Both of three's renderers take this class. */
  target: WebGLRenderTarget
  /** Once it is aborted nothing is drawn, because a draw would upload disposed textures again. */
  signal?: AbortSignal
}
