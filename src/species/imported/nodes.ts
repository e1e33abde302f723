import {
  AttachedBindMode,
  Color,
  Matrix4,
  Object3D,
  PropertyBinding,
  type InstancedMesh,
  type LOD,
  type Mesh,
  type SkinnedMesh,
} from 'three'

/** A mesh, or one instance of it, and its transform into the model's space. */
export interface PlacedMesh {
  mesh: Mesh
  matrix: Matrix4
  morphWeights?: ArrayLike<number>
  /** For a skinned mesh: what each bone does to a vertex, before `matrix`. */
  bones?: Matrix4[]
  /** The colour of an instance. */
  color?: Color
}

/** The name as the author saw it. GLTFLoader strips dots and spaces from `name`, and numbers repeats. */
function authoredName({ name, userData }: Object3D): string {
  return typeof userData.name === 'string' ? userData.name : name
}

function descendants(node: Object3D): Object3D[] {
  return [node, ...node.children.flatMap(descendants)]
}

export function findNode(scope: Object3D, name: string): Object3D | undefined {
  const nodes = descendants(scope).filter(authoredName)
  return (
    nodes.find((node) => authoredName(node) === name) ??
    nodes.find((node) => node.name === name) ??
    nodes.find((node) => node.name === PropertyBinding.sanitizeNodeName(name))
  )
}

export function listNodeNames(scope: Object3D): string[] {
  return [...new Set(descendants(scope).map(authoredName))].filter(Boolean)
}

/** Computes the matrix on a temporary object, because `updateMatrix` would write to the user's node. */
function localMatrix(node: Object3D): Matrix4 {
  if (!node.matrixAutoUpdate) return node.matrix.clone()
  const standIn = new Object3D()
  standIn.position.copy(node.position)
  standIn.quaternion.copy(node.quaternion)
  standIn.scale.copy(node.scale)
  standIn.pivot = node.pivot
  standIn.updateMatrix()
  return standIn.matrix
}

/** The model's space has the root's rotation and scale, but not its position or anything above it. */
export function modelMatrix(root: Object3D, node: Object3D): Matrix4 {
  if (node === root || !node.parent) return localMatrix(node).setPosition(0, 0, 0)
  return modelMatrix(root, node.parent).multiply(localMatrix(node))
}

/** The user's `matrixWorld` is out of date until three draws the node, which it may never do. */
function worldMatrix(node: Object3D): Matrix4 {
  return node.parent ? worldMatrix(node.parent).multiply(localMatrix(node)) : localMatrix(node)
}

function poseBones(mesh: SkinnedMesh): Matrix4[] | undefined {
  if (!mesh.isSkinnedMesh || !mesh.skeleton) return undefined
  const { bones, boneInverses } = mesh.skeleton
  const toMesh = mesh.bindMode === AttachedBindMode ? worldMatrix(mesh).invert() : mesh.bindMatrix.clone().invert()
  return bones.map((bone, index) =>
    worldMatrix(bone).premultiply(toMesh).multiply(boneInverses[index]).multiply(mesh.bindMatrix),
  )
}

function placeInstance(mesh: InstancedMesh, matrix: Matrix4, index: number): PlacedMesh {
  const morphs = mesh.morphTexture?.image
  return {
    mesh,
    matrix: new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16).premultiply(matrix),
    // Each row starts with the weight of the base shape.
    morphWeights: morphs?.data?.subarray(index * morphs.width + 1) ?? mesh.morphTargetInfluences,
    color: mesh.instanceColor ? new Color().fromBufferAttribute(mesh.instanceColor, index) : undefined,
  }
}

function shownChildren(node: Object3D): Object3D[] {
  // A LOD sets `visible` on its levels by the last camera that saw it.
  const levels = (node as LOD).isLOD ? (node as LOD).levels.map(({ object }) => object) : []
  return node.children.filter((child) => (levels.includes(child) ? child === levels[0] : child.visible))
}

/** `node` itself counts even when hidden: users hide the template that they scatter, and its spare levels. */
export function collectMeshes(root: Object3D, node: Object3D): PlacedMesh[] {
  const below = shownChildren(node).flatMap((child) => collectMeshes(root, child))
  const mesh = node as InstancedMesh
  if (!mesh.isMesh || !mesh.geometry.hasAttribute('position')) return below

  const matrix = modelMatrix(root, mesh)
  if (mesh.isInstancedMesh)
    return [...Array.from({ length: mesh.count }, (_, index) => placeInstance(mesh, matrix, index)), ...below]
  return [{ mesh, matrix, morphWeights: mesh.morphTargetInfluences, bones: poseBones(node as SkinnedMesh) }, ...below]
}

/** `node`, and the nodes below it that still hold all of its meshes. Any of their origins may be the plant's. */
export function enclosingNodes(root: Object3D, node: Object3D): Object3D[] {
  const branches = shownChildren(node).filter((child) => collectMeshes(root, child).length > 0)
  return branches.length === 1 && !(node as Mesh).isMesh ? [node, ...enclosingNodes(root, branches[0])] : [node]
}
