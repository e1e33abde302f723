import { Matrix4, type InstancedMesh, type Mesh, type Object3D } from 'three'

/** Whether a descendant counts: hidden ones do not, nor does what Sward itself draws. */
function counts(object: Object3D): boolean {
  return object.visible && !('isSwardRoot' in object)
}

export interface PlacedMesh {
  mesh: Mesh
  /** From the mesh's geometry to the target space. */
  matrix: Matrix4
}

/** Every mesh in an object, and every instance of one. */
export function placedMeshes(root: Object3D, worldToTarget: Matrix4): PlacedMesh[] {
  root.updateWorldMatrix(true, true)
  const placed: PlacedMesh[] = []
  const visit = (object: Object3D) => {
    const mesh = object as InstancedMesh
    if (mesh.isMesh && mesh.geometry.attributes.position) {
      const matrix = worldToTarget.clone().multiply(mesh.matrixWorld)
      if (!mesh.isInstancedMesh) placed.push({ mesh, matrix })
      else
        for (let index = 0; index < mesh.count; index++)
          placed.push({
            mesh,
            matrix: matrix.clone().multiply(new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16)),
          })
    }
    object.children.filter(counts).forEach(visit)
  }
  visit(root)
  return placed
}

/** The vertices of a mesh's triangles, three for each. */
export function cornersOf({ geometry }: Mesh): number[] {
  const { index, drawRange, attributes } = geometry
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count)
  const length = Math.max(0, end - drawRange.start)
  return Array.from({ length: length - (length % 3) }, (_, at) =>
    index ? index.getX(drawRange.start + at) : drawRange.start + at,
  )
}

/** A number that changes when a mesh inside the object comes, goes, moves or is reshaped. 0 if there is none. */
export function stampOf(object: Object3D): number {
  const mesh = object as InstancedMesh
  const position = mesh.isMesh ? mesh.geometry.attributes.position : undefined
  let stamp = 0
  if (position) {
    stamp = 1 + mesh.geometry.id * 7.1 + position.count + ('data' in position ? position.data : position).version * 0.37
    if (mesh.isInstancedMesh) stamp += mesh.count * 1.3 + mesh.instanceMatrix.version * 0.53
  }
  for (const child of object.children) {
    const inner = counts(child) ? stampOf(child) : 0
    if (inner === 0) continue
    if (child.matrixAutoUpdate) child.updateMatrix()
    stamp = stamp * 0.999 + inner + stampOfMatrix(child.matrix)
  }
  return stamp
}

export function stampOfMatrix({ elements }: Matrix4): number {
  let stamp = 0
  for (let index = 0; index < 16; index++) stamp += elements[index] * Math.sqrt(index + 2.3)
  return stamp
}
