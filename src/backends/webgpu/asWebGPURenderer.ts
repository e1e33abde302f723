import type { WebGPURenderer } from 'three/webgpu'

export function asWebGPURenderer(renderer: object): WebGPURenderer {
  if ('isWebGPURenderer' in renderer) return renderer as unknown as WebGPURenderer
  throw new Error(
    "Sward: this canvas has no WebGPURenderer. For a WebGLRenderer, import from 'sward' in place of 'sward/webgpu'.",
  )
}
