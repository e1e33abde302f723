import type { Raycaster } from 'three'
import type { DrawStats } from '../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import { PlantLayers } from '../../engine/plants/PlantLayers'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import type { PlantTree } from '../../streaming/PlantTree'
import { CompiledPlan } from './CompiledPlan'
import type { FoliageMaterials } from './FoliageMaterials'
import { FoliagePlantLayer } from './FoliagePlantLayer'
import { pickPlants, type PlantHit } from './pick'

/** All the foliage of a terrain, instanced across tiles and plants. */
export class FoliageRenderer implements FeatureRenderer {
  private readonly layers: PlantLayers<FoliagePlantLayer>
  private drawn: CompiledPlan | undefined
  /** This plan replaces `drawn` once its shaders have compiled. */
  private next: CompiledPlan | undefined

  constructor(
    private readonly context: RenderContext,
    private readonly materials: FoliageMaterials,
  ) {
    this.layers = new PlantLayers(
      'foliage',
      context,
      (world, name) => new FoliagePlantLayer(world, name, context, materials),
    )
  }

  get trees(): PlantTree[] {
    return this.layers.trees
  }

  get isBusy(): boolean {
    for (const layer of this.layers.list) if (layer.far?.isBusy) return true
    return this.next !== undefined
  }

  set(input: FeatureInput): void {
    this.layers.set(input)
    const layers = this.layers.list.filter((layer) => layer.model)
    const isDrawn = this.drawn?.keep(layers)
    if (!isDrawn && this.next?.keep(layers)) return
    const outdated = this.next
    this.next = isDrawn ? undefined : new CompiledPlan(layers, this.context, this.materials)
    outdated?.dispose()
    this.update()
  }

  update(): void {
    for (const layer of this.layers.list) layer.update()
    if ((this.next ?? this.drawn)?.followMaterials()) this.context.refresh()
    if (!this.next?.compilation.isReady) return
    this.drawn?.dispose()
    this.drawn = this.next
    this.next = undefined
  }

  prepare(views: readonly CameraView[]): void {
    for (const view of views) this.drawn?.lists.of(view).prepare()
    for (const layer of this.layers.list) layer.far?.prepare(views)
  }

  addStats(stats: DrawStats): void {
    for (const { tree } of this.layers.list)
      for (const tile of tree.resident) stats.totals.plantsStored += tile.resident!.data.count
    for (const list of this.drawn?.lists.all ?? []) list.addStats(stats)
    for (const { far } of this.layers.list) far?.addStats(stats)
  }

  pick(name: string, raycaster: Raycaster): PlantHit[] {
    const layer = this.layers.list.find(({ tree }) => tree.name === name)
    return layer ? pickPlants(layer, this.context, raycaster) : []
  }

  dispose(): void {
    this.drawn?.dispose()
    this.next?.dispose()
    this.layers.dispose()
  }
}
