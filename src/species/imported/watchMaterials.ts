import type { Material, Mesh, Object3D } from 'three'

const materialAt = ({ material }: Mesh, index: number): Material | undefined =>
  Array.isArray(material) ? material[index] : material

/**
 * Returns a function that tells whether any mesh has a new material, or a hidden material has become visible. Either
 * changes how the model is split into parts. The function allocates nothing, so it can run in every frame.
 */
export function watchMaterials(object: Object3D): () => boolean {
  const slots: { mesh: Mesh; index: number; material: Material | undefined; wasVisible: boolean }[] = []
  object.traverse((node) => {
    const mesh = node as Mesh
    if (!mesh.isMesh) return
    for (const [index, material] of [mesh.material].flat().entries())
      slots.push({ mesh, index, material, wasVisible: material?.visible })
  })
  return () => {
    for (const { mesh, index, material, wasVisible } of slots)
      if (materialAt(mesh, index) !== material || (!wasVisible && material?.visible)) return true
    return false
  }
}
