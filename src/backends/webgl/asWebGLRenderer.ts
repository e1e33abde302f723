import type { WebGLRenderer } from 'three'

export function asWebGLRenderer(renderer: object): WebGLRenderer {
  if ('isWebGLRenderer' in renderer) return renderer as unknown as WebGLRenderer
  throw new Error(
    "Sward: this canvas has no WebGLRenderer. For a WebGPURenderer, import from 'sward/webgpu' in place of 'sward'.",
  )
}
