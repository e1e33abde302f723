import { Group } from 'three'
import type { DrawStats } from '../../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../../engine/Feature'
import type { TerrainOptions } from '../../../engine/input/TerrainInput'
import type { RenderContext } from '../../../engine/RenderContext'
import { CullingFrustum } from '../../../engine/view/CullingFrustum'
import { Revisions } from '../../../engine/view/Revisions'
import { Bounds } from '../../../streaming/Bounds'
import { GroundTree } from '../../../streaming/GroundTree'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { CoverChannel } from '../../../streaming/jobs/coverSources'
import { LodMetrics } from '../../../streaming/LodMetrics'
import type { SurfaceTile } from '../../../streaming/surface/buildSurfaceTile'
import { SurfaceTree } from '../../../streaming/surface/SurfaceTree'
import type { Tile } from '../../../streaming/Tile'
import type { TileTree } from '../../../streaming/TileTree'
import { GroundCuller } from '../GroundCuller'
import { TilePrograms } from '../TilePrograms'
import { HeightfieldOverlayMesh } from './HeightfieldOverlayMesh'
import type { OverlayMaterials, OverlayTile } from './OverlayMaterials'
import { OverlayMesh } from './OverlayMesh'
import { overlayTileOf } from './overlayTile'

type Data = GroundTile | SurfaceTile

interface Content {
  tile: OverlayTile
  variant: string
}

/**
 * Lays the colours of layers and grasses over ground that the user's own materials draw: a `surface`, or a heightfield
 * with a `material`. It draws the same triangles again, so those materials are never touched.
 */
export class OverlayRenderer implements FeatureRenderer {
  /** A surface's tiles are streamed for the overlay alone. A heightfield has its own already. */
  private surfaceTree: SurfaceTree | undefined
  private tree: TileTree<Data> | undefined
  private options!: TerrainOptions
  private followsHeightfield = false
  /** Whether there is a `<Season>`, and whether it lays anything on the ground now. */
  private takesSnow = false
  private drawsBareGround = false
  private omitted: CoverChannel['kind'] | undefined
  private readonly group = new Group()
  private isMaterialTransparent = false
  private contents = new WeakMap<Data, Content | undefined>()
  private readonly meshes = new Map<Tile<Data>, OverlayMesh>()
  private readonly programs: TilePrograms<string>
  private readonly compiled = new Revisions()
  private readonly shown = new Revisions()
  /** Whether the meshes in the scene are older than the tree's selection, because a shader is compiling. */
  private isBehind = false
  private readonly frustum = new CullingFrustum()
  private readonly bounds = new Bounds()
  private readonly metrics = new LodMetrics()

  constructor(
    private readonly context: RenderContext,
    private readonly materials: OverlayMaterials,
  ) {
    this.programs = new TilePrograms(context.backend)
    context.root.add(this.group)
  }

  get trees(): TileTree[] {
    return this.surfaceTree ? [this.surfaceTree] : []
  }

  set({ world, options }: FeatureInput): void {
    const { plan, ground } = world
    const hasGrass = options.tintSurface && plan.plants.some(({ kind }) => kind === 'grass')
    const takesSnow = options.tintSurface && this.context.environment.seasons !== undefined
    if (takesSnow !== this.takesSnow) {
      this.surfaceTree = undefined
      this.contents = new WeakMap()
    }
    this.takesSnow = takesSnow
    const hasColors =
      hasGrass || takesSnow || options.inspected !== undefined || plan.layers.some(({ painted }) => painted)
    // The user's `material` takes the place of the layers' colours.
    const omitted = !ground.mesh ? 'layer' : hasGrass ? undefined : 'grass'
    const isTransparent = !ground.mesh && options.material?.transparent === true
    if (omitted !== this.omitted || isTransparent !== this.isMaterialTransparent) this.contents = new WeakMap()
    this.isMaterialTransparent = isTransparent
    this.omitted = omitted
    this.options = options
    this.followsHeightfield = !ground.mesh && (hasGrass || takesSnow) && options.material !== undefined
    this.surfaceTree = ground.mesh && hasColors ? (this.surfaceTree ?? new SurfaceTree(world)) : undefined
    if (this.surfaceTree) Object.assign(this.surfaceTree, { world, takesSnow })
    this.group.visible = !this.context.environment.showsOverdraw
    this.compiled.reset()
    this.shown.reset()
    this.update()
  }

  update(): void {
    const tree = this.surfaceTree ?? (this.followsHeightfield ? this.context.trees.find(isGroundTree) : undefined)
    if (!tree && this.tree) this.clearMeshes()
    this.tree = tree
    if (tree && this.compiled.haveChanged(tree.id, tree.residentRevision)) this.compile(tree)
  }

  prepare(): void {
    const { tree } = this
    if (!tree) return
    const { anchor, anchorRevision, seasons } = this.context.environment
    const morphRevision = isGroundTree(tree) ? tree.morphRevision : 0
    const drawsBareGround = this.takesSnow && seasons?.coversGround === true
    if (drawsBareGround !== this.drawsBareGround) this.shown.reset()
    this.drawsBareGround = drawsBareGround
    if (!this.shown.haveChanged(tree.id, tree.drawnRevision, morphRevision, anchorRevision) && !this.isBehind) return
    this.isBehind = !this.show(tree)
    for (const mesh of this.meshes.values()) {
      mesh.follow(anchor)
      mesh.setDrawsBareGround(drawsBareGround)
    }
  }

  addStats(stats: DrawStats): void {
    const { frustum, context } = this
    // Until a camera has been prepared there are no meshes, and `views.camera` is not set.
    if (this.meshes.size === 0) return
    frustum.update(context.views.camera, context.root.matrixWorld)
    for (const [tile, mesh] of this.meshes) {
      stats.totals.bytes += mesh.bytes
      if (mesh.parent && this.metrics.measureOutside(this.bounds.setFromBox(tile), frustum.planes).outside <= 0)
        stats.addDraw(mesh.geometry.drawRange.count / 3)
    }
  }

  dispose(): void {
    this.clearMeshes()
    this.programs.clear()
    this.group.removeFromParent()
  }

  /** Returns what is to be drawn of a tile, if anything. */
  private contentOf({ resident, region }: Tile<Data>): Content | undefined {
    const { data } = resident!
    if (!this.contents.has(data)) {
      const own = overlayTileOf(data, region, this.omitted, this.takesSnow)
      const tile = own && { ...own, isTransparent: own.isTransparent || this.isMaterialTransparent }
      this.contents.set(data, tile && { tile, variant: this.materials.variantOf(tile) })
    }
    return this.contents.get(data)
  }

  /** Starts to compile whatever the resident tiles need. */
  private compile(tree: TileTree<Data>): void {
    for (const tile of tree.resident) {
      const content = this.contentOf(tile)
      if (!content || this.programs.has(content.variant)) continue
      const mesh = new OverlayMesh(content.tile, tile.region, this.materials)
      this.programs.add(content.variant, { mesh, dispose: () => mesh.dispose() })
    }
  }

  /** Puts the tiles to be drawn into the scene. While a shader compiles, it keeps the old ones and returns false. */
  private show(tree: TileTree<Data>): boolean {
    const { meshes, group } = this
    for (const tile of tree.drawn) {
      const content = this.contentOf(tile)
      if (content && !this.programs.isReady(content.variant)) return false
    }
    for (const [tile, mesh] of meshes) {
      if (!tree.resident.has(tile) || this.contentOf(tile)?.tile !== mesh.tile) {
        mesh.dispose()
        meshes.delete(tile)
      } else if (!tree.draws(tile)) mesh.removeFromParent()
    }
    for (const tile of tree.drawn) {
      const content = this.contentOf(tile)
      if (!content) continue
      if (!meshes.has(tile)) meshes.set(tile, this.createMesh(tile, content.tile))
      const mesh = meshes.get(tile)!
      if (mesh instanceof HeightfieldOverlayMesh) mesh.setMorph(tile.morph)
      mesh.receiveShadow = this.options.receiveShadow
      if (!mesh.parent) group.add(mesh)
    }
    return true
  }

  private createMesh({ region, resident }: Tile<Data>, content: OverlayTile): OverlayMesh {
    const { data } = resident!
    if ('coverUvs' in data) return new OverlayMesh(content, region, this.materials)
    const { tiles } = this.context.root.children.find((child) => child instanceof GroundCuller)!
    return new HeightfieldOverlayMesh(content, region, this.materials, data, tiles)
  }

  private clearMeshes(): void {
    for (const mesh of this.meshes.values()) mesh.dispose()
    this.meshes.clear()
  }
}

function isGroundTree(tree: TileTree): tree is GroundTree {
  return tree instanceof GroundTree
}
