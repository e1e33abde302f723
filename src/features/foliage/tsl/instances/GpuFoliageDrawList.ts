import type { DrawStats } from '../../../../engine/DrawStats'
import type { RenderContext } from '../../../../engine/RenderContext'
import type { CameraView } from '../../../../engine/view/CameraView'
import { Revisions } from '../../../../engine/view/Revisions'
import { Batch } from '../../Batch'
import type { Draw, DrawPlan } from '../../DrawPlan'
import { FoliageDrawList } from '../../FoliageDrawList'
import type { FoliagePlantLayer } from '../../FoliagePlantLayer'
import type { InstanceCollector } from '../../InstanceCollector'
import { cornerCount } from '../../ShapeTable'
import { IndirectBatch } from './IndirectBatch'
import { InstanceCuller } from './InstanceCuller'
import { TileSelector } from './TileSelector'

/** Trees' meshes are few and are tested against the wood in front of them, and blended plants must be sorted. */
const isCulledOnGpu = ({ far, materialOptions }: Pick<Draw, 'far' | 'materialOptions'>) =>
  !far && !materialOptions.alphaBlend

/** A draw list whose small plants are culled, thinned and given their levels by compute passes, and drawn indirectly. */
export class GpuFoliageDrawList extends FoliageDrawList {
  private readonly indirect: IndirectBatch[]
  private readonly culler: InstanceCuller
  private selectors: TileSelector[]
  /** The CPU's collectors of the same plants. They run only when statistics are asked for. */
  private counters: InstanceCollector[]
  private isCounted = false
  private isPlanWritten = false
  private readonly culled = new Revisions()

  constructor(plan: DrawPlan, view: CameraView, context: RenderContext) {
    super(plan, view, context, (draw) => new (isCulledOnGpu(draw) ? IndirectBatch : Batch)(draw, view))
    this.counters = this.collectors.filter(({ layer }) => isCulledOnGpu(layer))
    this.collectors = this.collectors.filter(({ layer }) => !isCulledOnGpu(layer))
    this.selectors = this.counters.map(({ layer }) => new TileSelector(layer, plan.targets.get(layer)!, view))
    const indexCounts = plan.draws.map(({ geometry }) => cornerCount(geometry))
    this.culler = new InstanceCuller(indexCounts, view, context)
    this.indirect = this.batches.filter((batch) => batch instanceof IndirectBatch)
    for (const batch of this.indirect) batch.connect(this.culler, this.batches.indexOf(batch))
  }

  override invalidate(layers: ReadonlyMap<FoliagePlantLayer, unknown>): void {
    super.invalidate(layers)
    this.counters = this.counters.filter(({ layer }) => layers.has(layer))
    this.selectors = this.selectors.filter(({ layer }) => layers.has(layer))
    this.isPlanWritten = false
    this.culled.reset()
  }

  override prepare(): void {
    super.prepare()
    const { selectors, indirect, culler } = this
    const { ground, anchor, anchorRevision, viewer } = this.context.environment
    let tiles = Number(this.context.backend.hasShadows) + 2 * viewer.budget.revision
    for (let index = 0; index < selectors.length; index++) tiles += 2 * selectors[index].layer.tree.drawnRevision
    for (let index = 0; index < indirect.length; index++) indirect[index].followWireframe(culler)
    if (!this.culled.haveChanged(tiles, this.view.revision, anchorRevision, ground.revision)) return
    if (!this.isPlanWritten) culler.plan.write(selectors, this.batches.length)
    this.isPlanWritten = true
    this.isCounted = false
    const isReplaced = culler.cull(selectors)
    for (let index = 0; index < indirect.length; index++) {
      if (isReplaced) indirect[index].useBuffers(culler)
      indirect[index].mayBeSeen = indirect[index].mayCast = false
    }
    for (let index = 0; index < selectors.length; index++) this.markBatches(selectors[index])
    for (let index = 0; index < indirect.length; index++) indirect[index].show(anchor)
  }

  override addStats(stats: DrawStats): void {
    const { counters, view } = this
    if (view.isActive && !this.isCounted) {
      for (const batch of this.indirect) batch.inView = 0
      for (const counter of counters) counter.gather(view.frustum.planes, true)
      this.isCounted = true
    }
    super.addStats(stats)
    stats.totals.bytes += this.culler.bytes
    if (view.isActive)
      for (const { layer, plants, triangles } of counters) stats.addPlants(layer.tree.name, plants, triangles)
  }

  override dispose(): void {
    super.dispose()
    this.culler.dispose()
  }

  private markBatches({ targets, seen, casting }: TileSelector): void {
    for (let variant = 0; variant < targets.length; variant++) {
      const levels = targets[variant]
      for (let level = 0; level < seen.length; level++) {
        if (!((seen[level] | casting[level]) & (1 << variant))) continue
        const parts = levels[Math.min(level, levels.length - 1)]
        for (let part = 0; part < parts.length; part++) {
          const batch = this.batches[parts[part].draw] as IndirectBatch
          if (seen[level] & (1 << variant)) batch.mayBeSeen = true
          else batch.mayCast = true
        }
      }
    }
  }
}
