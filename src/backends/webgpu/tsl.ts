import * as TSL from 'three/tsl'
import type { Node } from 'three/webgpu'

type Method = (...parameters: unknown[]) => TslNode
type MethodName = 'add' | 'sub' | 'mul' | 'div' | 'assign' | 'addAssign' | 'element' | 'context' | 'toVar' | 'toConst'

/** A node whose type is known only as the shader is built. */
export type TslNode = Node & Record<MethodName, Method> & { [Swizzle in 'x' | 'y' | 'z' | 'w' | 'xy' | 'xyz']: TslNode }

/** TSL, for code that chooses its functions by name, and so cannot satisfy their overloads. */
export const tsl = TSL as unknown as Record<string, Method & TslNode>
