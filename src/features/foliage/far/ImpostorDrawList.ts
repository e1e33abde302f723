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
import { Row } from '../../../streaming/jobs/buildInstances'
import { LodMetrics } from '../../../streaming/LodMetrics'
import type { Planes } from '../../../streaming/Viewpoint'
import type { TreeParts } from './TreeParts'
import type { ImpostorMaterials } from './ImpostorBackend'
import { ImpostorMesh } from './ImpostorMesh'
import { STEEPEST } from './occlusion/OcclusionGrid'
import { TreeOcclusion } from './occlusion/TreeOcclusion'
import { RunList, TreeSpan } from './RunList'
import type { TreeAllocation } from './TreeAllocation'

/** Near blocks hold few trees, so shorter runs waste fewer triangles. */
const NEAR_RUN = 32
const FAR_RUN = 64
/** A thinned wood's trees are at most this many times wider. It must match `impostor.vert.glsl`. */
const MAX_WIDENING = 3
/** This share of the hidden trees is drawn all the same, so that the last gaps in the nearer crowns show no sky. */
const BACKDROP = 0.25

/** The impostors of one plant that one camera sees. Beyond the meshes it works on blocks of trees, and not on single ones. */
export class ImpostorDrawList {
  readonly meshes: ImpostorMesh[]
  private readonly casters = new RunList(NEAR_RUN)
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
    private readonly trees: TreeParts,
    materials: ImpostorMaterials,
    private readonly view: CameraView,
    private readonly context: RenderContext,
  ) {
    const { castShadow, receiveShadow } = trees.layer.materialOptions
    this.meshes = [materials.near, materials.far].map((material, index) => {
      const mesh = new ImpostorMesh(index === 0 ? NEAR_RUN : FAR_RUN, material)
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
  }

  invalidate(): void {
    this.listed.reset()
  }

  prepare(): void {
    const { view, meshes, order } = this
    const { ground, anchor, anchorRevision } = this.context.environment
    const occlusion = TreeOcclusion.of(view, this.context)
    if (this.listed.haveChanged(occlusion.revision, view.revision, anchorRevision, ground.revision)) {
      for (const { list } of meshes) list.clear()
      this.findBlocks(view.frustum.planes, true)
      // Near blocks come first, so that the depth test rejects most of what is behind them.
      order.sort()
      for (let place = 0; place < order.count; place++) this.listBlock(order.at(place), occlusion)
      for (const { list } of meshes) list.finish()
    }
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index]
      const renderOrder = (view.drawsCutOutsLast ? AFTER_OPAQUE : -0.001) + 0.0001 * (index + 1)
      if (mesh.renderOrder !== renderOrder) mesh.renderOrder = renderOrder
      mesh.position.copy(anchor)
      mesh.visible = mesh.list.runs > 0 || (mesh.castShadow && this.context.backend.hasShadows)
    }
  }

  addStats(stats: DrawStats): void {
    for (const { list } of this.meshes) {
      stats.totals.bytes += list.bytes
      if (!this.view.isActive) continue
      stats.addDraw(2 * list.runs * list.treesPerRun)
      stats.addPlants(this.trees.tree.name, list.trees, 2 * list.trees)
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose()
    this.casters.texture.dispose()
  }

  /** Lists the block with this index among those found, without the part of it that nearer trees hide. */
  private listBlock(at: number, occlusion: TreeOcclusion): void {
    const { bounds, found, span } = this
    const { detail, layer } = this.trees
    const { anchor } = this.context.environment
    const { hidden } = occlusion.grid
    const { list } = this.meshes[found[3 * at + 2] ? 0 : 1]
    const allocation = this.foundTiles[at]
    const { starts, largest, rows } = allocation.data
    const block = found[3 * at]
    const count = found[3 * at + 1]
    if (rows.length > 0) this.listStandIns(allocation, block, occlusion)

    span.set(starts[block], count)
    allocation.getBlockBounds(block, bounds)
    bounds.high += Math.max(detail.top, layer.radius) * largest
    bounds.minX -= detail.spread * largest
    bounds.minZ -= detail.spread * largest
    bounds.maxX += detail.spread * largest
    bounds.maxZ += detail.spread * largest
    if (layer.materialOptions.hooks || !occlusion.hidesImpostors(bounds)) {
      list.trees += count
      return list.add(allocation, span, anchor)
    }
    // The trees are sorted by rank, so the first few are spread evenly over the block.
    const backdrop = (span.whole = Math.ceil(BACKDROP * count))
    if (hidden.from === -STEEPEST) span.count = backdrop
    span.shown.from = -STEEPEST
    span.shown.to = hidden.from
    list.add(allocation, span, anchor)
    list.trees += hidden.to === STEEPEST ? span.count : count
    if (hidden.to === STEEPEST) return
    span.set(starts[block] + backdrop, count - backdrop).whole = 0
    span.shown.from = hidden.to
    span.shown.to = STEEPEST
    list.add(allocation, span, anchor)
  }

  /** Lists a piece of impostor for each tree of a block whose mesh leaves out its hidden leaves. */
  private listStandIns(allocation: TreeAllocation, block: number, occlusion: TreeOcclusion): void {
    const { bounds, metrics, span, trees, view } = this
    const { detail, layer } = trees
    const { rows, starts, largest } = allocation.data
    allocation.getBlockBounds(block, bounds)
    const range = (detail.meshEnd * layer.radius * largest) / 0.85
    if (!trees.clipsLeaves || metrics.measureDistance(bounds, view.viewpoint).apparent > range) return
    for (let tree = starts[block]; tree < starts[block + 1]; tree++) {
      const size = layer.radius * rows[tree * Row.length + Row.scale]
      metrics.measureDistance(bounds.setFromPoint(allocation.getRoot(tree, occlusion.root, true)), view.viewpoint)
      const sizes = (metrics.apparent / size) * (0.85 + 0.3 * rows[tree * Row.length + Row.random])
      if (sizes >= detail.meshEnd || metrics.measureOutside(bounds, view.frustum.planes).outside > size) continue
      if (!occlusion.hidesLeaves(trees, allocation, tree)) continue
      span.set(tree, 1).whole = 0
      span.isStandIn = true
      span.shown.from = occlusion.grid.hidden.from
      span.shown.to = occlusion.grid.hidden.to
      this.meshes[1].list.add(allocation, span, this.context.environment.anchor)
    }
  }

  private listCasters(shadowCamera: Camera): RunList {
    const { casters, found, shadowFrustum } = this
    shadowFrustum.update(shadowCamera, this.context.root.matrixWorld)
    this.findBlocks(shadowFrustum.planes, false)
    casters.clear()
    for (let at = 0; at < this.order.count; at++) {
      const allocation = this.foundTiles[at]
      this.span.set(allocation.data.starts[found[3 * at]], found[3 * at + 1])
      casters.add(allocation, this.span, this.context.environment.anchor)
    }
    casters.finish()
    return casters
  }

  private findBlocks(planes: Planes, isForView: boolean): void {
    const { bounds, metrics, found } = this
    const { tree, pool, detail, layer } = this.trees
    const { ground, horizon } = this.context.environment
    const view = this.view.viewpoint
    const hookMargin = layer.materialOptions.hooks?.margin ?? 0
    this.order.count = 0
    for (const tile of tree.drawn) {
      const allocation = pool.allocations.get(tile)
      if (!allocation) continue
      allocation.snapTo(ground)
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
