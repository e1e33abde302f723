import type { Material } from 'three'
import type { DrawStats } from '../../engine/DrawStats'
import type { TerrainOptions } from '../../engine/input/TerrainInput'
import type { RenderContext } from '../../engine/RenderContext'
import { disposeMesh } from '../../engine/scene/disposeMesh'
import type { GroundTree } from '../../streaming/GroundTree'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import type { Tile } from '../../streaming/Tile'
import type { GroundMaterials, TileMaterial } from './GroundMaterials'
import { GroundMesh } from './GroundMesh'
import type { GroundTiles } from './GroundTiles'
import { TilePrograms } from './TilePrograms'

/** Endless ground has no bounds for UVs to span, so there one UV unit is one metre. */
const ONE_METRE = { minX: 0, minZ: -1, maxX: 1, maxZ: 0 }

/** Tiles behind the viewer keep this much GPU memory. In mountains all of them would take three times as much. */
const UNSEEN_BYTES = 10 * 2 ** 20

interface Entry {
  mesh: GroundMesh
  /** The tile's default material. It is undefined when the user has given `material`. */
  own: TileMaterial | undefined
  dispose(): void
}

/** Keeps a mesh for each tile that is drawn, and a compiled program for each kind of tile that has arrived. */
export class GroundMeshes {
  private readonly entries = new Map<Tile<GroundTile>, Entry>()
  /** The key is a variant of the default material, or the user's material. */
  private readonly programs: TilePrograms<string | Material>
  private readonly variants = new WeakMap<GroundTile, string>()

  constructor(
    private readonly context: RenderContext,
    private readonly materials: GroundMaterials,
    private readonly parent: GroundTiles,
  ) {
    this.programs = new TilePrograms(context.backend)
  }

  /** Starts to compile whatever the resident tiles need. */
  compile(tree: GroundTree, material: Material | undefined): void {
    for (const tile of tree.resident) {
      const key = material ?? this.variantOf(tile)
      if (!this.programs.has(key)) this.programs.add(key, this.create(tree, tile, material))
    }
  }

  /**
   * Puts exactly the tiles to be drawn into the scene. If a shader is still compiling, it keeps the old ones and
   * returns false.
   */
  show(tree: GroundTree, { material, castShadow, receiveShadow }: TerrainOptions): boolean {
    for (const tile of tree.drawn) if (!this.programs.isReady(material ?? this.variantOf(tile))) return false
    for (const [tile, entry] of this.entries) {
      const hasMaterial = material ? entry.mesh.material === material : entry.own !== undefined
      const isCurrent = hasMaterial && tree.resident.has(tile) && tile.resident!.data === entry.mesh.data
      if (isCurrent && tree.draws(tile)) continue
      // A spare tile keeps its data, which is slow to build, but gives up its GPU memory, which is quick to fill again.
      entry.dispose()
      this.entries.delete(tile)
    }
    for (const tile of tree.drawn) {
      if (!this.entries.has(tile)) this.entries.set(tile, this.create(tree, tile, material))
      const { mesh, own } = this.entries.get(tile)!
      mesh.setMorph(tile.morph)
      // The three finest levels all have a texel for each vertex of the lattice, so there is nothing to fade.
      own?.fade(tile.level > 1 ? (tile.morph?.share ?? 0) : 0)
      mesh.castShadow = castShadow
      mesh.receiveShadow = receiveShadow
      if (!mesh.parent) this.parent.add(mesh)
    }
    return true
  }

  /** Updates each tile's offset from the anchor. Call it after `show`, and when the anchor has moved. */
  place(): void {
    const { anchor } = this.context.environment
    for (const { mesh, own } of this.entries.values()) {
      const { minX, minZ, maxX, maxZ } = mesh.box.region
      own?.place.set(minX - anchor.x, minZ - anchor.z, 1 / (maxX - minX), 1 / (maxZ - minZ))
    }
  }

  /** Call it once a frame, outside three's render. */
  endFrame(): void {
    const { parent } = this
    if (parent.hasUploaded) this.unloadUnseen()
    parent.hasUploaded = false
    parent.frame++
  }

  addStats(stats: DrawStats, hidesSkirts: boolean): void {
    for (const entry of this.entries.values()) {
      const { mesh } = entry
      stats.totals.bytes += bytesOf(entry)
      if (mesh.parent && mesh.isSeen) stats.addDraw((hidesSkirts ? mesh.surfaceIndices : mesh.data.indices.length) / 3)
    }
  }

  /** Frees the programs of the user's materials other than this one. */
  keepOnly(material: Material | undefined): void {
    this.programs.clear((key) => typeof key === 'string' || key === material)
  }

  clear(): void {
    for (const entry of this.entries.values()) entry.dispose()
    this.entries.clear()
    this.programs.clear()
  }

  /** Takes tiles that no camera drew off the GPU, the longest unseen first, until the rest fit their budget. */
  private unloadUnseen(): void {
    const unseen = [...this.entries.values()].filter(({ mesh }) => mesh.drawnAt > 0 && mesh.drawnAt < this.parent.frame)
    let room = this.context.environment.viewer.view.savesMemory ? UNSEEN_BYTES / 8 : UNSEEN_BYTES
    for (const entry of unseen.sort((a, b) => b.mesh.drawnAt - a.mesh.drawnAt)) {
      if ((room -= bytesOf(entry)) >= 0) continue
      entry.mesh.drawnAt = 0
      entry.mesh.geometry.dispose()
      entry.own?.unload()
    }
  }

  private variantOf(tile: Tile<GroundTile>): string {
    const { data } = tile.resident!
    if (!this.variants.has(data)) this.variants.set(data, this.materials.variantOf(data))
    return this.variants.get(data)!
  }

  private create(tree: GroundTree, { resident, region }: Tile<GroundTile>, material: Material | undefined): Entry {
    const own = material ? undefined : this.materials.create(resident!.data)
    const uvSpan = material && (tree.world.ground.bounds ?? ONE_METRE)
    const mesh = new GroundMesh(resident!.data, region, material ?? own!.material, uvSpan)
    const dispose = () => {
      disposeMesh(mesh)
      own?.dispose()
    }
    return { mesh, own, dispose }
  }
}

function bytesOf({ mesh, own }: Entry): number {
  const { cover, relief } = mesh.data
  // The maps of a tile with relief have mipmaps, which add a third.
  const maps = relief.length > 0 ? Math.ceil(((cover.length + relief.length) * 4) / 3) : cover.length
  return mesh.bytes + (own ? maps : 0)
}
