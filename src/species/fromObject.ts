import { BufferAttribute, FrontSide, MathUtils, Matrix4, Vector3, type BufferGeometry, type Object3D } from 'three'
import { bakeMesh, mergeByMaterial } from './imported/bake'
import { findBase } from './imported/base'
import { collectMeshes, enclosingNodes, findNode, listNodeNames, modelMatrix } from './imported/nodes'
import { watchMaterials } from './imported/watchMaterials'
import type { PlantModel, PlantPart, PlantVariant } from './PlantModel'

export interface ModelOptions {
  /** Nodes that are separate forms of the plant, each with its own levels of detail if it has any. */
  variants?: readonly (string | { node?: string; lods?: readonly string[] })[]
  /** Nodes that are levels of detail, finest first. With `variants`, they are looked for inside each one. */
  lods?: readonly string[]
  /**
   * What the wind moves most: the end furthest from the base, or where the vertex colour is reddest.
   * @defaultValue 'height'
   */
  bendBy?: 'height' | 'color'
  /** Starts every error message. */
  label: string
}

const LEAF_TRANSLUCENCY = 0.35
const MAX_NAMES_LISTED = 40

/**
 * Turns a user's object into a plant. The model shares its materials, copies the rest, and changes none of it. The
 * options must have passed `plantSchema`.
 */
export function plantModelFromObject(object: Object3D, options: ModelOptions): PlantModel {
  const variants = (options.variants?.length ? options.variants : [{}]).map((variant) =>
    buildVariant(object, findLevelNodes(object, variant, options), options),
  )
  const parts = variants.flatMap(({ levels }) => levels.flat())
  // Two-sided or cut-out surfaces are leaves. A closed shape may be a rock, which must not glow.
  const hasLeaves = parts.some(({ material }) => material.side !== FrontSide || material.alphaTest > 0)
  return {
    variants,
    translucency: hasLeaves ? LEAF_TRANSLUCENCY : 0,
    volumeNormals: false,
    isOutdated: watchMaterials(object),
    dispose() {
      for (const { geometry } of parts) geometry.dispose()
    },
  }
}

function findLevelNodes(
  root: Object3D,
  variant: NonNullable<ModelOptions['variants']>[number],
  { lods: sharedLods, label }: ModelOptions,
): Object3D[] {
  const requireNode = (scope: Object3D, name: string) => {
    const found = findNode(scope, name)
    if (found) return found
    const names = listNodeNames(scope).map((known) => `"${known}"`)
    if (names.length > MAX_NAMES_LISTED) names.splice(MAX_NAMES_LISTED, Infinity, '…')
    const remedy =
      names.length > 0 ? `Use one of ${names.join(', ')}.` : 'None of its nodes has a name: name them first.'
    throw new Error(`${label}: ${describe(root, scope)} has no node named "${name}". ${remedy}`)
  }

  const { node, lods } = typeof variant === 'string' ? { node: variant, lods: undefined } : variant
  const scope = node === undefined ? root : requireNode(root, node)
  if (lods?.length) return lods.map((name) => findNode(scope, name) ?? requireNode(root, name))
  return sharedLods?.length ? sharedLods.map((name) => requireNode(scope, name)) : [scope]
}

function describe(root: Object3D, node: Object3D): string {
  return node === root ? 'the model' : `node "${node.userData.name ?? node.name}"`
}

function buildVariant(root: Object3D, levelNodes: Object3D[], { bendBy, label }: ModelOptions): PlantVariant {
  let finestReach: number | undefined
  const levels = levelNodes.map((node) => {
    const subject = `${label}: ${describe(root, node)}`
    const parts = bakeNode(root, node, subject)
    const geometries = parts.map(({ geometry }) => geometry)
    if (bendBy === 'color' && !geometries.some((geometry) => geometry.hasAttribute('color'))) {
      throw new Error(
        `${subject} has no vertex colours, which wind.by 'color' needs. Paint red where it should sway, or remove wind.by.`,
      )
    }

    const origins = [...enclosingNodes(root, node), root].map((owner) =>
      new Vector3().setFromMatrixPosition(modelMatrix(root, owner)),
    )
    const { point, reach } = findBase(geometries, origins)
    // All levels are weighted by the finest one's height, so that the plant does not jump when its level changes.
    finestReach ??= reach
    const toBase = new Matrix4().makeTranslation(-point.x, -point.y, -point.z)
    for (const { geometry, meshMatrix } of parts) {
      geometry.applyMatrix4(toBase)
      meshMatrix?.premultiply(toBase)
      const weights = bendBy === 'color' ? takeColorWeights(geometry) : weighByHeight(geometry, finestReach)
      geometry.setAttribute('bendWeight', new BufferAttribute(weights, 1))
    }
    return mergeByMaterial(parts)
  })
  return { levels }
}

function bakeNode(root: Object3D, node: Object3D, subject: string): PlantPart[] {
  const meshes = collectMeshes(root, node)
  if (meshes.some(({ mesh }) => 'isBatchedMesh' in mesh)) {
    throw new Error(`${subject} contains a BatchedMesh, which cannot be read. Pass the meshes that it was made from.`)
  }
  const parts = meshes.flatMap(bakeMesh)
  if (parts.length === 0) {
    throw new Error(`${subject} has no visible meshes. A plant needs a mesh with triangles and a visible material.`)
  }
  if (!parts.every(({ geometry }) => geometry.attributes.position.array.every(Number.isFinite))) {
    throw new Error(`${subject} has vertices at NaN or infinity. Check its geometry and its nodes' transforms.`)
  }
  return parts
}

function weighByHeight({ attributes: { position } }: BufferGeometry, reach: number): Float32Array {
  return Float32Array.from({ length: position.count }, (_, index) =>
    reach === 0 ? 0 : MathUtils.clamp(position.getY(index) / reach, 0, 1) ** 2,
  )
}

/** Removes the colours too, or they would tint the plant. A mesh that has none stays still. */
function takeColorWeights(geometry: BufferGeometry): Float32Array {
  const { position, color } = geometry.attributes
  geometry.deleteAttribute('color')
  return Float32Array.from({ length: position.count }, (_, index) => MathUtils.clamp(color?.getX(index) ?? 0, 0, 1))
}
