import type { BufferGeometry, Camera, Light } from 'three'
import * as TSL from 'three/tsl'
import type { Node, NodeBuilder } from 'three/webgpu'

type Method = (...parameters: unknown[]) => TslNode
type MethodName = 'add' | 'sub' | 'mul' | 'div' | 'assign' | 'addAssign' | 'element' | 'context' | 'toVar' | 'toConst'

/** A node whose type is known only as the shader is built. */
export type TslNode = Node & Record<MethodName, Method> & { [Swizzle in 'x' | 'y' | 'z' | 'w' | 'xy' | 'xyz']: TslNode }

/** TSL, for code that chooses its functions by name, and so cannot satisfy their overloads. */
export const tsl = TSL as unknown as Record<string, Method & TslNode>

/** Three's builder as it builds a mesh's material, with the members that three's types leave out. */
export interface MeshBuilder extends NodeBuilder {
  geometry: BufferGeometry
  camera: Camera
  lightsNode: { getLights(): Light[] } | null
  environmentNode: Node | null
  isOpaque(): boolean
  needsPreviousData(): boolean
  getType(type: string): string
}

/** Returns a node whose statements three asks for when, and where, it builds that node. */
export function deferred(build: (builder: MeshBuilder) => TslNode): TslNode {
  return (tsl.Fn(build) as unknown as Method)()
}
