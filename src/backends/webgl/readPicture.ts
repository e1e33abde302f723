import type { WebGLRenderer } from 'three'
import type { Picture } from '../glsl/Picture'
import { renderOffscreen } from './renderOffscreen'

async function drawAndRead(renderer: WebGLRenderer, { object, camera, target, signal }: Picture): Promise<Uint8Array> {
  signal?.throwIfAborted()
  const previous = renderer.getRenderTarget()
  renderer.setRenderTarget(target)
  const compiling = renderer.compileAsync(object, camera)
  renderer.setRenderTarget(previous)
  await compiling
  signal?.throwIfAborted()
  renderOffscreen(renderer, object, camera, target)
  const bytes = new Uint8Array(4 * target.width * target.height)
  await renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height, bytes)
  return bytes
}

/** If the context is lost, it starts again once that is restored. */
export async function readPicture(renderer: WebGLRenderer, picture: Picture): Promise<Uint8Array> {
  const isLost = () => renderer.getContext().isContextLost()
  for (;;) {
    try {
      const bytes = !isLost() && (await drawAndRead(renderer, picture))
      if (bytes && !isLost()) return bytes
    } catch (error) {
      if (!isLost()) throw error
    }
    await new Promise((resolve) =>
      renderer.domElement.addEventListener('webglcontextrestored', resolve, { once: true }),
    )
  }
}
