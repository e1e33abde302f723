import { Matrix4, type InstancedMesh, type Mesh, type Object3D } from 'three'

/** Whether a descendant counts: hidden ones do not, nor does what Sward itself draws. */
function counts(object: Object3D): boolean {
  return object.visible && !('isSwardRoot' in object)
}

/** Whether the object itself has triangles. A fat line is a mesh too, but its geometry is only a template. */
function isSolid(object: Object3D): boolean {
  const { isMesh, geometry, count } = object as InstancedMesh
  return isMesh && count !== 0 && geometry.attributes.position?.count > 0 && !('isLineSegments2' in object)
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
    if ('isBatchedMesh' in object) {
      throw new Error(
        `Sward: the BatchedMesh "${object.name}" in a surface or a <Clearing> cannot be read. Use the meshes that it was made from.`,
      )
    }
    if (isSolid(mesh)) {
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

/** Of those that the mesh draws. */
export function countTriangles({ geometry: { index, drawRange, attributes } }: Mesh): number {
  const available = (index ?? attributes.position).count - drawRange.start
  return Math.floor(Math.max(0, Math.min(available, drawRange.count)) / 3)
}

/** The vertices of a mesh's triangles, three for each. */
export function cornersOf(mesh: Mesh): number[] {
  const { index, drawRange } = mesh.geometry
  return Array.from({ length: 3 * countTriangles(mesh) }, (_, at) =>
    index ? index.getX(drawRange.start + at) : drawRange.start + at,
  )
}

/** A number that changes when a mesh inside the object comes, goes, moves or is reshaped. 0 if there is none. */
export function stampOf(object: Object3D): number {
  const mesh = object as InstancedMesh
  const position = isSolid(mesh) ? mesh.geometry.attributes.position : undefined
  let stamp = 0
  if (position) {
    stamp = 1 + mesh.geometry.id * 7.1 + position.count + ('data' in position ? position.data : position).version * 0.37
    stamp += countTriangles(mesh) * 1.3 + mesh.geometry.drawRange.start * 0.73
    if (mesh.isInstancedMesh) stamp += stampOfInstances(mesh)
  }
  for (const child of object.children) {
    const inner = counts(child) ? stampOf(child) : 0
    if (inner === 0) continue
    if (child.matrixAutoUpdate) child.updateMatrix()
    stamp = stamp * 0.999 + inner + stampOfMatrix(child.matrix)
  }
  return stamp
}

/** By their values, since drei's `<Instances>` raises the version in every frame. */
function stampOfInstances({ count, instanceMatrix }: InstancedMesh): number {
  let stamp = count
  for (let index = 0; index < count; index++)
    stamp += stampOfElements(instanceMatrix.array, index * 16) * (1 + index / count)
  return stamp
}

export function stampOfMatrix({ elements }: Matrix4): number {
  return stampOfElements(elements, 0)
}

const ELEMENT_WEIGHTS = Array.from({ length: 16 }, (_, index) => Math.sqrt(index + 2.3))

function stampOfElements(elements: ArrayLike<number>, start: number): number {
  let stamp = 0
  for (let index = 0; index < 16; index++) stamp += elements[start + index] * ELEMENT_WEIGHTS[index]
  return stamp
}

/** The innermost object that holds all of an object's meshes. Whatever moves above it moves them as one. */
export function carrierOf(object: Object3D): Object3D {
  if (isSolid(object)) return object
  let holder: Object3D | undefined
  for (const child of object.children) {
    if (!counts(child) || stampOf(child) === 0) continue
    if (holder) return object
    holder = child
  }
  return holder ? carrierOf(holder) : object
}
