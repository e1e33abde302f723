import type { CanvasProps } from '@react-three/fiber'

/** The toolbar's choices. */
export const RENDERERS = { webgl: 'WebGL', webgpu: 'WebGPU', fallback: "WebGPU's WebGL 2 fallback" }

export interface StoryRenderer {
  name: keyof typeof RENDERERS
  canvas: Partial<CanvasProps>
  /** The exports that take the place of those of `sward`. */
  entry?: Record<string, unknown>
}

/** Loads `three/webgpu` only once it is chosen. The name may come from a URL, and any other name means WebGL. */
export async function loadRenderer(name: unknown): Promise<StoryRenderer> {
  if (name !== 'webgpu' && name !== 'fallback') return { name: 'webgl', canvas: {} }
  const [entry, { WebGPURenderer }] = await Promise.all([import('sward/webgpu'), import('three/webgpu')])
  const gl = (props: object) => new WebGPURenderer({ ...props, forceWebGL: name === 'fallback' }).init()
  return { name, entry, canvas: { gl } }
}
