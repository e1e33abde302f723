import { Object3D } from 'three'
import { sameData } from '../../core/sameData'
import type { RenderContext } from '../../engine/RenderContext'
import type { DrawCost, DrawStats, Renderer } from '../../engine/Feature'
import { Revisions } from '../../engine/view/Revisions'
import type { CullingFrustum } from '../../engine/view/CullingFrustum'
import { SortThreshold } from '../../engine/view/SortThreshold'
import { DrawPlan } from './DrawPlan'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { InstanceCollector } from './InstanceCollector'

/** All the foliage of a terrain, instanced across tiles and plants. */
export class FoliageRenderer implements Renderer {
  readonly object = new Object3D()
  private plan: DrawPlan | undefined
  private plots: FoliagePlantLayer[] = []
  private recipe: unknown
  private gatherers: InstanceCollector[] = []
  private readonly slack = new SortThreshold()
  private readonly listedSolid = new Revisions()
  private readonly listedBlended = new Revisions()

  constructor(private readonly field: RenderContext) {}

  setPlots(all: FoliagePlantLayer[]): void {
    const plots = (this.plots = all.filter((plot) => plot.model))
    this.listedSolid.reset()
    this.listedBlended.reset()
    const recipe = [
      this.field.uniforms.overdrawStep.value > 0,
      plots.map((plot) => [plot, plot.model!.dispose, plot.pass]),
    ]
    if (sameData(recipe, this.recipe)) return
    this.recipe = recipe
    this.plan?.dispose()
    const plan = (this.plan = new DrawPlan(plots, this.field, this.object))
    this.gatherers = plots.map((plot) => new InstanceCollector(plot, plan.targets.get(plot)!, this.field))
  }

  /** Call once a frame, outside three's render. */
  update(): void {
    for (const plot of this.plots) plot.update(this.field.renderer)
  }

  prepare(sight: CullingFrustum): void {
    this.followMaterials()
    const { view, ground, anchor, renderer } = this.field
    let tiles = Number(renderer.shadowMap.enabled)
    for (const { plot } of this.gatherers) tiles += 2 * plot.tree.drawnRevision
    this.object.position.copy(anchor)
    this.slack.update(view, sight)
    if (this.plan) for (const batch of this.plan.batches) batch.setOrder(this.field.drawsCutOutsLast)
    if (this.listedSolid.haveChanged(tiles, sight.revision, view.revision, ground.revision)) this.list(sight, false)
    if (this.listedBlended.haveChanged(tiles, this.slack.revision, this.field.anchorRevision, ground.revision))
      this.list(sight, true)
  }

  addCost(name: string, cost: DrawCost): void {
    const { plants = 0, triangles = 0 } = this.gatherers.find(({ plot }) => plot.tree.name === name) ?? {}
    cost.plants += plants
    cost.triangles += triangles
  }

  addStats(stats: DrawStats): void {
    for (const { plot, plants } of this.gatherers) {
      stats.plants += plants
      for (const tile of plot.tree.resident) stats.plantsStored += tile.resident!.data.count
    }
    for (const batch of this.plan?.batches ?? []) batch.addStats(stats)
  }

  dispose(): void {
    this.setPlots([])
  }

  private followMaterials(): void {
    if (!this.plan) return
    for (const watch of this.plan.watches) {
      if (watch.isOutdated) {
        this.recipe = undefined
        return this.setPlots(this.plots)
      }
      if (!watch.refresh()) continue
      this.listedSolid.reset()
      this.listedBlended.reset()
    }
  }

  private list({ planes }: CullingFrustum, isBlended: boolean): void {
    if (!this.plan) return
    const { batches } = this.plan
    const hasShadows = this.field.renderer.shadowMap.enabled
    for (const batch of batches) if (batch.pass.alphaBlend === isBlended) batch.clear()
    for (const gatherer of this.gatherers)
      if (gatherer.plot.pass.alphaBlend === isBlended) gatherer.gather(planes, true)
    for (const batch of batches) if (batch.pass.alphaBlend === isBlended) batch.closeView()
    for (const gatherer of this.gatherers) {
      const { pass } = gatherer.plot
      if (pass.alphaBlend === isBlended && pass.castShadow && hasShadows) gatherer.gather(planes, false)
    }
    for (const batch of batches) if (batch.pass.alphaBlend === isBlended) batch.finish()
  }
}
