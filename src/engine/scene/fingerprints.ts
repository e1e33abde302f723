import type { InstancedMesh, Matrix4, Mesh, Object3D } from 'three'
import { countTriangles, hasTriangles, isIncluded, type PlacedMesh } from './meshes'

// A fingerprint is a weighted sum that detects changes of the user's objects in every frame without allocating.

/**
 * Returns a number that changes when a mesh in the object is added, removed, moved or reshaped, or 0 if it has no mesh.
 */
export function fingerprintOf(object: Object3D): number {
  const mesh = object as InstancedMesh
  let fingerprint = 0
  if (hasTriangles(mesh)) {
    fingerprint = fingerprintOfGeometry(mesh)
    // The matrices are compared by value, because drei's `<Instances>` raises their version in every frame.
    for (let index = 0; mesh.isInstancedMesh && index < mesh.count; index++)
      fingerprint += fingerprintOfElements(mesh.instanceMatrix.array, index * 16) * (1 + index / mesh.count)
  }
  const { children } = object
  for (let index = 0, place = 0; index < children.length; index++) {
    const child = children[index]
    const inner = isIncluded(child) ? fingerprintOf(child) : 0
    if (inner === 0) continue
    if (child.matrixAutoUpdate) child.updateMatrix()
    // Each child has its own weight, so that two meshes that move in opposite ways do not cancel out.
    fingerprint += (inner + fingerprintOfMatrix(child.matrix)) * Math.sqrt(++place + 1.1)
  }
  return fingerprint
}

/** Fingerprints one mesh or instance and its ancestors below `root`. Returns NaN if it is no longer in the root. */
export function fingerprintOfPlaced({ mesh, instance }: PlacedMesh, root: Object3D): number {
  if (!hasTriangles(mesh)) return NaN
  let fingerprint = fingerprintOfGeometry(mesh)
  if (instance !== undefined)
    fingerprint += fingerprintOfElements((mesh as InstancedMesh).instanceMatrix.array, instance * 16)
  for (let object: Object3D | null = mesh; object !== root; object = object.parent) {
    if (!object || !isIncluded(object)) return NaN
    if (object.matrixAutoUpdate) object.updateMatrix()
    fingerprint += fingerprintOfMatrix(object.matrix)
  }
  return fingerprint
}

function fingerprintOfGeometry(mesh: Mesh): number {
  const { id, attributes, drawRange } = mesh.geometry
  const { position } = attributes
  const { version } = 'data' in position ? position.data : position
  const instances = (mesh as InstancedMesh).isInstancedMesh ? mesh.count : 0
  return (
    1 + id * 7.1 + position.count + version * 0.37 + countTriangles(mesh) * 1.3 + drawRange.start * 0.73 + instances
  )
}

export function fingerprintOfMatrix({ elements }: Matrix4): number {
  return fingerprintOfElements(elements, 0)
}

const ELEMENT_WEIGHTS = Array.from({ length: 16 }, (_, index) => Math.sqrt(index + 2.3))

function fingerprintOfElements(elements: ArrayLike<number>, start: number): number {
  let fingerprint = 0
  for (let index = 0; index < 16; index++) fingerprint += elements[start + index] * ELEMENT_WEIGHTS[index]
  return fingerprint
}

/** Returns the innermost object that contains all of an object's meshes. Transforms above it move them as one. */
export function innermostContainerOf(object: Object3D): Object3D {
  if (hasTriangles(object)) return object
  let holder: Object3D | undefined
  for (const child of object.children) {
    if (!isIncluded(child) || fingerprintOf(child) === 0) continue
    if (holder) return object
    holder = child
  }
  return holder ? innermostContainerOf(holder) : object
}
