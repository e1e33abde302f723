import type { Material } from 'three'
import type { MeshStandardNodeMaterial, NodeFrame } from 'three/webgpu'
import { PatchedStages } from './PatchedStages'
import type { ShaderGraph } from './ShaderGraph'
import { addShadowNodes } from './shadowNodes'
import { tsl, type TslNode } from './tsl'

type Source = Partial<MeshStandardNodeMaterial>

/** Three tests a shadow's alpha after the patch has, and would cut away what the patch gave back to coarse mip levels. */
function skipAlphaTest({ material }: NodeFrame): void {
  // A value of 0 would make three build the shader again.
  if (material!.alphaTest > 0) material!.alphaTest = 1e-6
}

function alphaOf(material: Source): TslNode {
  const read = (name: 'map' | 'alphaMap') => (material[name] ? tsl.reference(name, 'texture', material) : 1)
  return tsl
    .vec4(material.colorNode ?? read('map'))
    .w.mul(tsl.float(material.opacityNode ?? tsl.vec4(read('alphaMap')).y))
}

/** Gives a patched material a shadow that follows both the patch and the material's own nodes. */
export function addPatchedShadow(material: Material): void {
  const stages = new WeakMap<ShaderGraph, PatchedStages>()
  const own = material as Source
  // The material of a user's model inherits from theirs, whose shadow nodes these hide.
  const inherited: Source = Object.getPrototypeOf(material)
  addShadowNodes(material, {
    position(graph) {
      stages.set(graph, new PatchedStages(graph))
      const moved = inherited.castShadowPositionNode ?? own.positionNode
      if (!moved) return stages.get(graph)!.moveVertex(tsl.positionGeometry)
      // Three has already placed the vertex by its instance.
      tsl.positionLocal.assign(tsl.positionGeometry)
      tsl.normalLocal.assign(graph.attribute('normal', 'vec3'))
      return stages.get(graph)!.moveVertex(tsl.vec3(moved))
    },
    mask(graph) {
      const isKept = inherited.maskShadowNode ?? own.maskNode
      if (isKept) tsl.Discard(tsl.not(tsl.bool(isKept)))
      tsl.OnBeforeObjectUpdate(skipAlphaTest)
      const cutoff = own.alphaTestNode ?? (material.alphaTest > 0 && tsl.reference('alphaTest', 'float', material))
      const color = tsl.vec4(1, 1, 1, cutoff ? alphaOf(own) : 1).toVar()
      stages
        .get(graph)!
        .shadeColor(color, { map: own.map, alphaMap: own.alphaMap }, cutoff ? tsl.float(cutoff) : undefined)
    },
  })
}
