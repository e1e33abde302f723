import type { DrawStats } from '../../engine/DrawStats'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import { Revisions } from '../../engine/view/Revisions'
import { SortThreshold } from '../../engine/view/SortThreshold'
import { Batch } from './Batch'
import type { Draw, DrawPlan } from './DrawPlan'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { InstanceCollector } from './InstanceCollector'

/** The foliage that one camera sees, in one batch for each draw of a plan. */
export class FoliageDrawList {
  readonly batches: Batch[]
  protected collectors: InstanceCollector[]
  private drawsLast = false
  private readonly sorted = new SortThreshold()
  private readonly listedSolid = new Revisions()
  private readonly listedBlended = new Revisions()

  constructor(
    plan: DrawPlan,
    protected readonly view: CameraView,
    protected readonly context: RenderContext,
    createBatch = (draw: Draw) => new Batch(draw, view),
  ) {
    this.batches = plan.draws.map(createBatch)
    this.collectors = [...plan.targets].map(
      ([layer, targets]) =>
        new ((layer.far?.Collector as typeof InstanceCollector | undefined) ?? InstanceCollector)(
          layer,
          targets,
          this.batches,
          view,
          context,
        ),
    )
  }

  /** Call when the plants' props have changed. It stops drawing those that are not among `layers`. */
  invalidate(layers: ReadonlyMap<FoliagePlantLayer, unknown>): void {
    this.collectors = this.collectors.filter(({ layer }) => layers.has(layer))
    this.listedSolid.reset()
    this.listedBlended.reset()
  }

  prepare(): void {
    const { view, sorted } = this
    const { ground, anchorRevision, viewer, horizon } = this.context.environment
    let tiles = Number(this.context.backend.hasShadows) + 2 * Number(horizon !== undefined) + 4 * viewer.budget.revision
    for (const { layer } of this.collectors) tiles += 4 * layer.tree.drawnRevision
    sorted.update(view)
    if (view.drawsCutOutsLast !== this.drawsLast)
      for (const batch of this.batches) batch.setOrder(view.drawsCutOutsLast)
    this.drawsLast = view.drawsCutOutsLast
    if (this.listedSolid.haveChanged(tiles, view.revision, anchorRevision, ground.revision)) this.list(false)
    if (this.listedBlended.haveChanged(tiles, sorted.revision, anchorRevision, ground.revision)) this.list(true)
  }

  addStats(stats: DrawStats): void {
    for (const batch of this.batches) batch.addStats(stats)
    if (!this.view.isActive) return
    for (const { layer, plants, triangles } of this.collectors) stats.addPlants(layer.tree.name, plants, triangles)
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose()
  }

  private list(isBlended: boolean): void {
    const { batches, collectors } = this
    const { planes } = this.view.frustum
    const { backend, environment } = this.context
    for (const batch of batches) if (batch.materialOptions.alphaBlend === isBlended) batch.clear()
    for (const collector of collectors)
      if (collector.layer.materialOptions.alphaBlend === isBlended) collector.gather(planes, true)
    for (const batch of batches) if (batch.materialOptions.alphaBlend === isBlended) batch.endVisible()
    for (const collector of collectors) {
      const { materialOptions } = collector.layer
      if (materialOptions.alphaBlend === isBlended && materialOptions.castShadow && backend.hasShadows)
        collector.gather(planes, false)
    }
    for (const batch of batches) if (batch.materialOptions.alphaBlend === isBlended) batch.finish(environment.anchor)
  }
}
