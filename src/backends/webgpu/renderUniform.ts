import type { NodeFrame, UniformNode } from 'three/webgpu'
import { tsl, type TslNode } from './tsl'

/** Returns a uniform that `write` changes in place, once for each render. It reaches meshes that three thinks unchanged too. */
export function renderUniform<T extends object>(value: T, write: (value: T, frame: NodeFrame) => unknown): TslNode {
  const uniform = tsl.uniform(value) as unknown as UniformNode<'float', T>
  return uniform.setGroup(tsl.renderGroup as never).onRenderUpdate((frame) => void write(value, frame)) as never
}
