import type { Material } from 'three'
import type { GroundTree } from '../../streaming/GroundTree'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import type { Tile } from '../../streaming/Tile'
import type { RenderContext } from '../../engine/RenderContext'
import type { DrawStats, Renderer } from '../../engine/Feature'
import { Revisions } from '../../engine/view/Revisions'
import type { CullingFrustum } from '../../engine/view/CullingFrustum'
import { GroundMaterial } from './glsl/GroundMaterial'
import { GroundCuller } from './GroundCuller'
import { GroundMesh } from './GroundMesh'
import type { GroundPalette } from '../../engine/environment/GroundPalette'

export interface GroundOptions {
  material?: Material
  castShadow: boolean
  receiveShadow: boolean
}

/** On endless ground, UVs are metres. */
const ONE_METRE = { minX: 0, minZ: -1, maxX: 1, maxZ: 0 }

interface Entry {
  mesh: GroundMesh
  own: GroundMaterial | undefined
}

/** Keeps a mesh for each ground tile that has been drawn. Only those drawn now are in the scene, so rays hit no other. */
export class GroundRenderer implements Renderer {
  readonly object: GroundCuller
  private readonly entries = new Map<Tile<GroundTile>, Entry>()
  /** A retired material for each program, or three would drop it and compile it again for the next cliff or path. */
  private readonly keepers = new Map<string, Material>()
  private readonly shown = new Revisions()
  private options: GroundOptions = { castShadow: true, receiveShadow: true }

  constructor(
    readonly tree: GroundTree,
    private readonly field: RenderContext,
    private readonly palette: GroundPalette,
  ) {
    this.object = new GroundCuller(field)
  }

  set(options: GroundOptions): void {
    if (options.material !== this.options.material) this.dispose()
    this.options = options
    this.shown.reset()
  }

  prepare({ camera, groundToWorld }: CullingFrustum): void {
    const { tree, field } = this
    field.ground.update(tree.drawn)
    if (this.shown.haveChanged(tree.drawnRevision, tree.residentRevision, field.anchorRevision)) this.show()
    const hasOwnMaterial = !this.options.material && !field.isOverridden
    const isSolid = tree.isComplete && hasOwnMaterial && field.renderer.clippingPlanes.length === 0
    this.object.cull(camera!, groundToWorld, isSolid)
  }

  private show(): void {
    const { tree, field, object, options } = this
    object.invalidate()
    for (const [tile, entry] of this.entries) {
      if (tile.resident?.data !== entry.mesh.data) this.release(tile, entry)
      else if (!tree.draws(tile)) entry.mesh.removeFromParent()
    }
    for (const tile of tree.drawn) {
      const { mesh, own } = this.entries.get(tile) ?? this.create(tile)
      const { minX, minZ, maxX, maxZ } = tile.region
      own?.place.set(minX - field.anchor.x, minZ - field.anchor.z, 1 / (maxX - minX), 1 / (maxZ - minZ))
      mesh.castShadow = options.castShadow
      mesh.receiveShadow = options.receiveShadow
      if (!mesh.parent) object.tiles.add(mesh)
    }
  }

  addStats(stats: DrawStats): void {
    for (const { mesh, own } of this.entries.values()) {
      stats.bytes += mesh.bytes + (own ? mesh.data.cover.byteLength : 0)
      if (!mesh.parent || !mesh.isSeen) continue
      stats.triangles += mesh.data.indices.length / 3
      stats.drawCalls++
    }
  }

  dispose(): void {
    for (const [tile, entry] of this.entries) this.release(tile, entry)
    // After the frame: while these hold the programs, their successors need no compile.
    for (const material of this.keepers.values()) queueMicrotask(() => material.dispose())
    this.keepers.clear()
  }

  private create(tile: Tile<GroundTile>): Entry {
    const { data } = tile.resident!
    const { material } = this.options
    const own = material ? undefined : new GroundMaterial(data, this.field, this.palette)
    const uvSpan = material && (this.tree.world.ground.bounds ?? ONE_METRE)
    const entry = { mesh: new GroundMesh(data, tile.region, material ?? own!.material, uvSpan), own }
    this.entries.set(tile, entry)
    return entry
  }

  private release(tile: Tile<GroundTile>, { mesh, own }: Entry): void {
    mesh.removeFromParent()
    mesh.geometry.dispose()
    this.entries.delete(tile)
    if (!own) return
    own.disposeCover()
    if (own.program === undefined) return own.material.dispose()
    this.keepers.get(own.program)?.dispose()
    this.keepers.set(own.program, own.material)
  }
}
