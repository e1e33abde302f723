import { Matrix4, type Material, type Mesh, type MeshStandardMaterial, type Object3D } from 'three'
import type { PartSet, Surface, SurfaceData } from '../../core/ground/SurfaceData'
import { surfaceGround, type SurfaceGround } from '../../core/ground/SurfaceGround'
import { provideCode } from '../../core/optionalCode'
import { addAsset } from '../../core/plan/assetIds'
import type { Assets } from '../../core/plan/Plan'
import { placedMeshes, type PlacedMesh } from '../../engine/scene/meshes'
import { copyMeshes, materialOf, type PartOrigin, type Piece } from './copyMeshes'
import { comparable, listNames, namesOfPart } from './partNames'

const MOST_LISTED_NAMES = 60

/** A copy of the user's triangles, with what a plan needs to know about the meshes that they came from. */
export class SurfaceCopy implements Surface {
  readonly data: SurfaceData
  readonly ground: SurfaceGround
  private readonly pieces: Piece[]
  private readonly origins: PartOrigin[]
  private readonly attributes = new Map<string, Float32Array>()
  private readonly partSets = new Map<string, PartSet>()

  /**
   * @param root The object that the user gave. Names are read from it and its descendants.
   * @param knownNames Names that have matched before. They stay valid after their meshes are removed.
   */
  constructor(
    placed: PlacedMesh[],
    private readonly root: Object3D,
    private readonly knownNames = new Set<string>(),
  ) {
    provideCode({ surfaceGround })
    const { data, pieces, origins } = copyMeshes(placed)
    this.data = data
    this.pieces = pieces
    this.origins = origins
    const assets: Assets = new Map()
    this.ground = surfaceGround(assets, addAsset(assets, data))
  }

  /** The index of the placed mesh on which the ground last found a point. */
  get lastPiece(): number {
    return this.origins[this.ground.mesh.partOf(this.ground.lastFound)].piece
  }

  attribute(name: string, component: number): Float32Array {
    const key = component + name
    if (!this.attributes.has(key)) this.attributes.set(key, this.readAttribute(name, component))
    return this.attributes.get(key)!
  }

  partsNamed(lists: { owner: string; names: readonly string[] }[]): PartSet {
    for (const { owner, names } of lists) for (const name of names) this.checkName(name, owner)
    const wanted = lists.map(({ names }) => new Set(names.map(comparable)))
    return this.partsWhere((mesh, material) => {
      const own = namesOfPart(mesh, material, this.root).map(comparable)
      return wanted.every((names) => own.some((name) => names.has(name)))
    })
  }

  flippedParts(): PartSet {
    return this.partsWhere((mesh) => (materialOf(mesh) as MeshStandardMaterial | undefined)?.map?.flipY ?? true)
  }

  private partsWhere(test: (mesh: Mesh, material: Material | undefined) => boolean): PartSet {
    const parts = Uint8Array.from(this.origins, ({ piece, slot }) => {
      const { mesh } = this.pieces[piece]
      return Number(test(mesh, materialOf(mesh, slot)))
    })
    const key = parts.join('')
    if (!this.partSets.has(key)) this.partSets.set(key, parts)
    return this.partSets.get(key)!
  }

  private checkName(name: string, owner: string): void {
    if (this.knownNames.has(comparable(name))) return
    for (const known of listNames(this.root, true)) this.knownNames.add(comparable(known))
    if (this.knownNames.has(comparable(name))) return
    const names = listNames(this.root).map((known) => `"${known}"`)
    const more = names.length > MOST_LISTED_NAMES ? ` and ${names.length - MOST_LISTED_NAMES} more` : ''
    const remedy =
      names.length > 0 ? `Use one of: ${names.slice(0, MOST_LISTED_NAMES).join(', ')}${more}` : 'Give them names'
    throw new Error(`Sward: ${owner} is on "${name}", but no mesh or material of the surface has that name. ${remedy}.`)
  }

  private readAttribute(name: string, component: number): Float32Array {
    const values = new Float32Array(this.data.positions.length / 3)
    for (const { mesh, vertices, firstVertex } of this.pieces) {
      const { attributes } = mesh.geometry
      const attribute = attributes[name]
      if (!attribute || component >= attribute.itemSize) {
        const lacks = attribute
          ? `has only ${attribute.itemSize} channels in it`
          : `has only ${Object.keys(attributes).join(', ')}`
        throw new Error(
          `Sward: a mask reads the attribute "${name}", but the surface's mesh "${mesh.name}" ${lacks}. Add it, or give the mask a src and bounds.`,
        )
      }
      for (let at = 0; at < vertices.length; at++)
        values[firstVertex + at] = attribute.getComponent(vertices[at], component)
    }
    return values
  }
}

/**
 * Reads an object as the ground for `createLandscape` or `loadLandscape`. The landscape then has the same plants as a
 * `<Terrain>` at the origin that has the object as its `surface`. It needs no canvas, so it runs on a server.
 */
export function readSurface(object: Object3D): Surface {
  if (!object?.isObject3D) throw new Error("Sward: readSurface() needs an Object3D, such as a glTF's scene.")
  return new SurfaceCopy(placedMeshes(object, new Matrix4()), object)
}
