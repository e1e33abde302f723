import type { Node } from 'three/webgpu'
import type { PlantShaderProps } from '../../../core/description/types'

/** What both hooks can read. */
export interface HookInputs {
  /** The plant's position, in the terrain's space. */
  root: Node<'vec3'>
  /** 0 at the plant's root, and 1 at its top. */
  along: Node<'float'>
  /** Elapsed seconds, or the `time` of `<Wind>`. */
  time: Node<'float'>
}

/** Returns the new `offset`, which is the metres from the root to a vertex, after the wind. */
export type DisplacementHook = (inputs: HookInputs & { offset: Node<'vec3'> }) => Node | void

/** Returns the new `color`, which is yet to be lit, or that and `emissive`, which is added to the light. */
export type ColorHook = (
  inputs: HookInputs & { color: Node<'vec3'>; emissive: Node<'vec3'> },
) => Node | { color?: Node; emissive?: Node } | void

/** The `shader` prop in `sward/webgpu`, whose hooks are TSL functions or GLSL. */
export interface NodeShaderProps extends Omit<PlantShaderProps, 'displacement' | 'color'> {
  displacement?: DisplacementHook | string
  color?: ColorHook | string
}

export type WithNodeShader<Props> = Omit<Props, 'shader'> & {
  /** Your own hooks for displacement and colour, as TSL functions or as GLSL. @defaultValue none */
  shader?: NodeShaderProps
}
