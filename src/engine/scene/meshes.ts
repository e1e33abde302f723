import { Matrix4, type InstancedMesh, type Mesh, type Object3D } from 'three'

/** Whether a descendant counts: hidden ones do not, nor does what Sward itself draws. */
export function isIncluded(object: Object3D): boolean {
  return object.visible && !('isSwardRoot' in object)
}

/** Whether the object itself has triangles. A fat line is a mesh too, but its geometry is only a template. */
export function hasTriangles(object: Object3D): boolean {
  const { isMesh, geometry, count } = object as InstancedMesh
  return isMesh && count !== 0 && geometry.attributes.position?.count > 0 && !('isLineSegments2' in object)
}

export interface PlacedMesh {
  mesh: Mesh
  /** The index of the instance, if the mesh is an `InstancedMesh`. */
  instance?: number
  /** Transforms the mesh's vertices to the target space. */
  matrix: Matrix4
}

/** Lists every visible mesh in an object, with one entry for each instance of an `InstancedMesh`. */
export function placedMeshes(root: Object3D, worldToTarget: Matrix4): PlacedMesh[] {
  root.updateWorldMatrix(true, true)
  const placed: PlacedMesh[] = []
  const visit = (object: Object3D) => {
    const mesh = object as InstancedMesh
    if ('isBatchedMesh' in object) {
      throw new Error(
        `Sward: the BatchedMesh "${object.name}" in a surface or a <Clearing> cannot be read. Use the meshes that it was made from.`,
      )
    }
    if (hasTriangles(mesh)) {
      const matrix = worldToTarget.clone().multiply(mesh.matrixWorld)
      if (!mesh.isInstancedMesh) placed.push({ mesh, matrix })
      else
        for (let index = 0; index < mesh.count; index++)
          placed.push({
            mesh,
            instance: index,
            matrix: matrix.clone().multiply(new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16)),
          })
    }
    object.children.filter(isIncluded).forEach(visit)
  }
  visit(root)
  return placed
}

/** Counts the triangles in the mesh's draw range. */
export function countTriangles({ geometry: { index, drawRange, attributes } }: Mesh): number {
  const available = (index ?? attributes.position).count - drawRange.start
  return Math.floor(Math.max(0, Math.min(available, drawRange.count)) / 3)
}

/** Returns the vertex indices of a mesh's triangles, three for each. */
export function cornersOf(mesh: Mesh): number[] {
  const { index, drawRange } = mesh.geometry
  return Array.from({ length: 3 * countTriangles(mesh) }, (_, at) =>
    index ? index.getX(drawRange.start + at) : drawRange.start + at,
  )
}
