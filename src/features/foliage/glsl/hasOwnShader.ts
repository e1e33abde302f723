import { Material } from 'three'

/** Whether a material may run shader code of the user's: a hook, or nodes, which three also takes on a classic material. */
export function hasOwnShader(material: Material): boolean {
  const hasNodes = 'colorNode' in material || 'opacityNode' in material || 'positionNode' in material
  return hasNodes || (material as Material).onBeforeCompile !== Material.prototype.onBeforeCompile
}
