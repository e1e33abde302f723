import { sameData } from '../../core/sameData'
import type { Compilation } from '../../engine/Backend'
import type { RenderContext } from '../../engine/RenderContext'
import { DrawLists } from '../../engine/view/DrawLists'
import { DrawPlan } from './DrawPlan'
import { FoliageDrawList } from './FoliageDrawList'
import type { FoliageMaterials } from './FoliageMaterials'
import type { FoliagePlantLayer } from './FoliagePlantLayer'

/** What a plan was made from in one plant. */
type PlantState = Pick<FoliagePlantLayer, 'model' | 'materialOptions' | 'far'>

/** A plan with its compiled shaders and every camera's draw list. */
export class CompiledPlan {
  readonly plan: DrawPlan
  readonly lists: DrawLists<FoliageDrawList>
  readonly compilation: Compilation
  private readonly plants: Map<FoliagePlantLayer, PlantState>
  private readonly showsOverdraw: boolean
  private isOutdated = false

  constructor(
    layers: FoliagePlantLayer[],
    private readonly context: RenderContext,
    materials: FoliageMaterials,
  ) {
    this.plants = new Map(
      layers.map((layer) => [layer, { model: layer.model, materialOptions: layer.materialOptions, far: layer.far }]),
    )
    this.showsOverdraw = context.environment.showsOverdraw
    this.plan = new DrawPlan(layers, materials, this.showsOverdraw)
    const List = context.backend.gpuVersionOf?.(FoliageDrawList) ?? FoliageDrawList
    this.lists = new DrawLists((view) => new List(this.plan, view, context))
    this.compilation = context.backend.compile(this.lists.of(context.views.main).batches.map(({ mesh }) => mesh))
  }

  /**
   * Returns whether it is still right for `layers`. If not, it goes on drawing those plants that it can until its
   * successor has compiled.
   */
  keep(layers: FoliagePlantLayer[]): boolean {
    const { targets } = this.plan
    for (const layer of targets.keys()) {
      const { model, materialOptions, far } = this.plants.get(layer)!
      const hasModel = layers.includes(layer) && layer.model === model && layer.far === far
      if (!hasModel || !sameData(layer.materialOptions, materialOptions)) this.isOutdated = true
      const { alphaBlend, hooks } = layer.materialOptions
      if (!hasModel || !sameData([alphaBlend, hooks], [materialOptions.alphaBlend, materialOptions.hooks]))
        targets.delete(layer)
    }
    for (const list of this.lists.all) list.invalidate(targets)
    const isSameView = this.showsOverdraw === this.context.environment.showsOverdraw
    return !this.isOutdated && isSameView && targets.size === layers.length
  }

  /**
   * Checks the source materials of vertex-lit leaves for changes. Returns true, once, when the draws must be planned
   * again.
   */
  followMaterials(): boolean {
    for (const watch of this.plan.watches) {
      if (watch.refresh()) for (const list of this.lists.all) list.invalidate(this.plan.targets)
      if (watch.isOutdated && !this.isOutdated) return (this.isOutdated = true)
    }
    return false
  }

  dispose(): void {
    this.compilation.dispose()
    this.lists.dispose()
    this.plan.dispose()
  }
}
