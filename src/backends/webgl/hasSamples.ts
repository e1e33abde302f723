import type { WebGLRenderer } from 'three'

/** The result is cached, because `getContextAttributes` allocates. */
const isCanvasSampled = new WeakMap<WebGLRenderer, boolean>()

/** Whether the picture that is being drawn now is multisampled. */
export function hasSamples(renderer: WebGLRenderer): boolean {
  if (!isCanvasSampled.has(renderer)) isCanvasSampled.set(renderer, renderer.getContextAttributes()?.antialias === true)
  const target = renderer.getRenderTarget()
  return target ? target.samples > 0 : isCanvasSampled.get(renderer)!
}
