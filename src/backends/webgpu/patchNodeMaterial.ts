import type { Material } from 'three'
import type { NodeMaterial } from 'three/webgpu'
import type { Patch } from '../glsl/Patch'
import fragmentGlsl from './chunks/patched.frag.glsl?raw'
import vertexGlsl from './chunks/patched.vert.glsl?raw'
import { GlslNodeMaterial } from './GlslNodeMaterial'
import { addPatchedShadow } from './patchedShadow'
import { PatchedStages } from './PatchedStages'
import { setPreciseMatrices } from './preciseMatrices'
import { ShaderGraph } from './ShaderGraph'
import { ShaderSource, type SourcedMaterial } from './ShaderSource'
import { tsl, type MeshBuilder } from './tsl'

/** Returns the node material that three would draw for a material, which may be one already. */
function asNodeMaterial(material: Material, builder: MeshBuilder): NodeMaterial {
  const library = builder.renderer.library
  const converted = library.fromMaterial(
    Object.assign(Object.create(material), { isNodeMaterial: false }),
  ) as NodeMaterial | null
  if (!converted)
    throw new Error(
      `Sward: WebGPURenderer cannot draw the ${material.type} "${material.name}". Use a node material in its place.`,
    )
  return converted
}

/** Three's own key leaves out inherited properties, and the material of a user's model inherits nearly all of its own. */
function inheritedKey(material: Material): string {
  const { uuid, version } = Object.getPrototypeOf(material) as Partial<Material>
  return uuid ? `${uuid} ${version} ${material.vertexColors}` : ''
}

/** Makes one of three's materials a node material that runs the patch's GLSL too. */
export function patchNodeMaterial<M extends Material>(material: M, patch: Patch): M {
  patch.shared?.defines.add(material)
  if (material instanceof GlslNodeMaterial) {
    material.shaderSource.patch = patch
    return material
  }
  const shaderSource = Object.assign(new ShaderSource(vertexGlsl, fragmentGlsl), { patch })
  const wasNodeMaterial = 'isNodeMaterial' in material
  const ownKey = material.customProgramCacheKey
  Object.assign(material, {
    shaderSource,
    isNodeMaterial: true,
    // Three updates the uniforms of a material for every draw only if it has a node.
    contextNode: (material as { contextNode?: unknown }).contextNode ?? tsl.context({}),
    customProgramCacheKey(this: Material) {
      return `${this.type}|${ownKey.call(this)}|${inheritedKey(material)}|${shaderSource.keyWith(this.defines)}`
    },
    build(this: SourcedMaterial, builder: MeshBuilder) {
      setPreciseMatrices(builder)
      const own = wasNodeMaterial ? (this as unknown as NodeMaterial) : asNodeMaterial(this, builder)
      new PatchedStages(new ShaderGraph(builder, this)).extend(own).setup(builder)
    },
  })
  if (!material.allowOverride) addPatchedShadow(material)
  return material
}
