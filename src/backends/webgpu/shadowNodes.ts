import type { Material, Mesh, Object3D } from 'three'
import type { NodeFrame } from 'three/webgpu'
import { setPreciseMatrices } from './preciseMatrices'
import { ShaderGraph } from './ShaderGraph'
import type { SourcedMaterial } from './ShaderSource'
import { deferred, tsl, type MeshBuilder, type TslNode } from './tsl'

/** How a kind of material is translated for a shadow map. */
export interface ShadowStages {
  /** Returns the vertex in the mesh's space. */
  position(graph: ShaderGraph): TslNode
  /** Discards the pixels that cast no shadow. */
  mask(graph: ShaderGraph): void
}

const depthMaterialOf = (object: Object3D | null) => (object as Mesh).customDepthMaterial as SourcedMaterial | undefined

/**
 * `WebGPURenderer` ignores `customDepthMaterial`, and asks the mesh's own material for nodes. These translate the depth
 * material for it.
 */
export function addShadowNodes(material: Material, stages: ShadowStages): void {
  const graphs = new WeakMap<MeshBuilder, ShaderGraph>()
  const castShadowPositionNode = deferred((builder: MeshBuilder) => {
    const depth = depthMaterialOf(builder.object)
    if (!depth) return tsl.positionLocal
    setPreciseMatrices(builder)
    graphs.set(builder, new ShaderGraph(builder, depth, ({ object }: NodeFrame) => depthMaterialOf(object)!))
    return stages.position(graphs.get(builder)!)
  })
  const maskShadowNode = deferred((builder: MeshBuilder) => {
    if (graphs.has(builder)) stages.mask(graphs.get(builder)!)
    return tsl.bool(true)
  })
  Object.assign(material, { castShadowPositionNode, maskShadowNode })
}
