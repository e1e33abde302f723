import type { Camera } from 'three'
import type { DrawStats } from '../../../engine/DrawStats'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { CullingFrustum } from '../../../engine/view/CullingFrustum'
import { DepthOrder } from '../../../engine/view/DepthOrder'
import { onBeforePass } from '../../../engine/view/onBeforePass'
import { AFTER_OPAQUE } from '../../../engine/view/renderOrder'
import { Revisions } from '../../../engine/view/Revisions'
import { Bounds } from '../../../streaming/Bounds'
import { BLOCKS } from '../../../streaming/jobs/blocks'
import { LodMetrics } from '../../../streaming/LodMetrics'
import type { Planes } from '../../../streaming/Viewpoint'
import { BlockRuns, MAX_WIDENING } from './BlockRuns'
import type { TreeParts } from './TreeParts'
import type { ImpostorMaterials } from './ImpostorBackend'
import { ImpostorMesh } from './ImpostorMesh'
import { RunList, TreeSpan } from './RunList'
import type { TreeAllocation } from './TreeAllocation'

/** Near blocks hold few trees, so smaller instances waste fewer triangles. */
export const NEAR_INSTANCE = 32
export const FAR_INSTANCE = 64
/** Many near runs hold a single tree, so they are shorter still, and several share an instance. */
export const NEAR_RUN = 8

/** The impostors of one plant that one camera sees. Beyond the meshes it works on blocks of trees, and not on single ones. */
export class ImpostorDrawList {
  readonly meshes: ImpostorMesh[]
  protected readonly lists = [new RunList(NEAR_RUN, NEAR_INSTANCE), new RunList(FAR_INSTANCE, FAR_INSTANCE)]
  protected readonly runs: BlockRuns
  private readonly tiles: TreeAllocation[] = []
  private readonly casters = new RunList(NEAR_INSTANCE, NEAR_INSTANCE)
  private readonly shadowFrustum = new CullingFrustum()
  private readonly listed = new Revisions()
  private readonly bounds = new Bounds()
  private readonly metrics = new LodMetrics()
  private readonly span = new TreeSpan()
  private readonly order = new DepthOrder()
  /** For each block that `findBlocks` found: its tile, and then its index, its count and whether it is near. */
  private readonly foundTiles: TreeAllocation[] = []
  private readonly found: number[] = []

  constructor(
    protected readonly trees: TreeParts,
    materials: ImpostorMaterials,
    protected readonly view: CameraView,
    protected readonly context: RenderContext,
  ) {
    const { castShadow, receiveShadow } = trees.layer.materialOptions
    this.meshes = [materials.near, materials.far].map((material, index) => {
      const mesh = new ImpostorMesh(this.lists[index], material)
      mesh.castShadow = castShadow && index === 0
      mesh.receiveShadow = receiveShadow
      mesh.customDepthMaterial = mesh.customDistanceMaterial = materials.depth
      onBeforePass(
        mesh,
        // A split screen draws every view's meshes with each of its cameras.
        (camera) => mesh.show(view.owns(camera) ? mesh.list : undefined, material),
        (camera) => mesh.show(mesh.castShadow ? this.listCasters(camera) : undefined, materials.depth),
      )
      view.object.add(mesh)
      return mesh
    })
    this.runs = new BlockRuns(trees, view, context)
  }

  invalidate(): void {
    this.listed.reset()
  }

  prepare(): void {
    const { view, meshes } = this
    const { ground, anchor, anchorRevision } = this.context.environment
    if (this.listed.haveChanged(this.runs.update(), view.revision, anchorRevision, ground.revision)) this.fill()
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index]
      const renderOrder = (view.drawsCutOutsLast ? AFTER_OPAQUE : -0.001) + 0.0001 * (index + 1)
      if (mesh.renderOrder !== renderOrder) mesh.renderOrder = renderOrder
      mesh.position.copy(anchor)
      mesh.visible = this.hasRuns(index) || (mesh.castShadow && this.context.backend.hasShadows)
    }
  }

  addStats(stats: DrawStats, lists = this.lists): void {
    for (const list of lists) {
      stats.totals.bytes += list.bytes
      if (!this.view.isActive) continue
      stats.addDraw(2 * list.instances * list.treesPerInstance)
      stats.addPlants(this.trees.tree.name, list.trees, 2 * list.trees)
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose()
    this.casters.texture.dispose()
  }

  protected hasRuns(level: number): boolean {
    return this.lists[level].runs > 0
  }

  protected fill(): void {
    this.listVisible(this.lists, this.drawnTiles())
  }

  /** Returns the tiles that are drawn, snapped to the ground, in an array that the next call reuses. */
  protected drawnTiles(): readonly TreeAllocation[] {
    const { tree, pool } = this.trees
    let count = 0
    for (const tile of tree.drawn) {
      const allocation = pool.allocations.get(tile)
      if (!allocation) continue
      allocation.snapTo(this.context.environment.ground)
      this.tiles[count++] = allocation
    }
    this.tiles.length = count
    return this.tiles
  }

  protected listVisible(lists: RunList[], tiles: readonly TreeAllocation[]): void {
    const { order, found } = this
    for (const list of lists) list.clear()
    this.findBlocks(tiles, this.view.frustum.planes, true)
    // Near blocks come first, so that the depth test rejects most of what is behind them.
    order.sort()
    for (let place = 0; place < order.count; place++) {
      const at = order.at(place)
      this.runs.add(lists[found[3 * at + 2] ? 0 : 1], this.foundTiles[at], found[3 * at], found[3 * at + 1])
    }
    for (const list of lists) list.finish()
  }

  private listCasters(shadowCamera: Camera): RunList {
    const { casters, found, shadowFrustum } = this
    shadowFrustum.update(shadowCamera, this.context.root.matrixWorld)
    this.findBlocks(this.drawnTiles(), shadowFrustum.planes, false)
    casters.clear()
    for (let at = 0; at < this.order.count; at++) {
      const allocation = this.foundTiles[at]
      this.span.set(allocation.data.starts[found[3 * at]], found[3 * at + 1])
      casters.add(allocation, this.span, this.context.environment.anchor)
    }
    casters.finish()
    return casters
  }

  private findBlocks(tiles: readonly TreeAllocation[], planes: Planes, isForView: boolean): void {
    const { bounds, metrics, found } = this
    const { tree, detail, layer } = this.trees
    const { horizon } = this.context.environment
    const view = this.view.viewpoint
    const hookMargin = layer.materialOptions.hooks?.margin ?? 0
    this.order.count = 0
    for (const allocation of tiles) {
      const { largest } = allocation.data
      const size = layer.radius * largest
      if (metrics.measureOutside(allocation.getBounds(bounds), planes).outside > MAX_WIDENING * size + hookMargin)
        continue
      for (let block = 0; block < BLOCKS; block++) {
        if (!allocation.getBlockBounds(block, bounds)) continue
        tree.thinning.thin(metrics.measureDistance(bounds, view).measureRange(bounds, view, tree.thinning))
        const count = allocation.countBelow(block, metrics)
        const isNear = metrics.apparent < detail.detailEnd * size
        const margin = Math.max(size, metrics.share < 1 ? MAX_WIDENING * detail.spread * largest : 0) + hookMargin
        if (count === 0 || metrics.measureOutside(bounds, planes).outside > margin) continue
        if (isForView && horizon) {
          bounds.high += size + hookMargin
          bounds.minX -= margin
          bounds.minZ -= margin
          bounds.maxX += margin
          bounds.maxZ += margin
          if (horizon.hides(bounds)) continue
        }
        const at = this.order.add(metrics)
        this.foundTiles[at] = allocation
        found[3 * at] = block
        found[3 * at + 1] = count
        found[3 * at + 2] = Number(isNear)
      }
    }
  }
}
