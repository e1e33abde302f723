import { sameData } from '../../core/sameData'
import type { Compilation } from '../../engine/Backend'
import type { RenderContext } from '../../engine/RenderContext'
import { DrawLists } from '../../engine/view/DrawLists'
import { DrawPlan } from './DrawPlan'
import { FoliageDrawList } from './FoliageDrawList'
import type { FoliageMaterials } from './FoliageMaterials'
import type { FoliagePlantLayer } from './FoliagePlantLayer'

/**
 * Returns what a plan depends on in one plant. `sameData` would compare a model deeply, so its `dispose` stands for its
 * identity.
 */
const keyOf = ({ model, materialOptions }: FoliagePlantLayer) => [model?.dispose, materialOptions]

/** A plan with its compiled shaders and every camera's draw list. */
export class CompiledPlan {
  readonly plan: DrawPlan
  readonly lists: DrawLists<FoliageDrawList>
  readonly compilation: Compilation
  private readonly keys: Map<FoliagePlantLayer, unknown>
  private readonly showsOverdraw: boolean
  private isOutdated = false

  constructor(
    layers: FoliagePlantLayer[],
    private readonly context: RenderContext,
    materials: FoliageMaterials,
  ) {
    this.keys = new Map(layers.map((layer) => [layer, keyOf(layer)]))
    this.showsOverdraw = context.environment.showsOverdraw
    this.plan = new DrawPlan(layers, materials, this.showsOverdraw)
    this.lists = new DrawLists((view) => new FoliageDrawList(this.plan, view, context))
    this.compilation = context.backend.compile(this.lists.of(context.views.main).batches.map(({ mesh }) => mesh))
  }

  /**
   * Stops drawing the plants that have gone or changed their model or options. Returns whether it can draw all of
   * `layers`.
   */
  keep(layers: FoliagePlantLayer[]): boolean {
    const { targets } = this.plan
    for (const layer of targets.keys()) {
      if (layers.includes(layer) && sameData(keyOf(layer), this.keys.get(layer))) continue
      targets.delete(layer)
      this.isOutdated = true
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
