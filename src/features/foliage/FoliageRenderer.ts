import type { Raycaster } from 'three'
import { spanOf } from '../../core/planting/traits'
import { AssetRef } from '../../engine/assets/AssetCache'
import type { DrawStats } from '../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import { PlantLayers } from '../../engine/plants/PlantLayers'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import type { TileTree } from '../../streaming/TileTree'
import type { Canopy } from './canopy/Canopy'
import { CompiledPlan } from './CompiledPlan'
import type { FoliageMaterials } from './FoliageMaterials'
import { FoliagePlantLayer, type FarLoader } from './FoliagePlantLayer'
import type { pickPlants, PlantHit } from './pick'

/** The code of the canopy is loaded for plants that reach this many metres from their roots. */
const TALL = 3.5

interface Picker {
  pickPlants: typeof pickPlants
  dispose(): void
}

async function loadPicker(): Promise<Picker> {
  return { pickPlants: (await import('./pick')).pickPlants, dispose() {} }
}

function isTall({ model, radius, tree }: FoliagePlantLayer): boolean {
  const { traits, population } = tree.planting.plan
  const surveyed = population.technique === 'points' ? population.largestScale : 0
  const scale = Math.max(surveyed, spanOf(traits.verticalScale ?? traits.horizontalScale)[1])
  // A built-in tree is known before its model is, so its shaders need not be compiled twice.
  return model ? radius * scale >= TALL : traits.sizes !== undefined
}

/** A shader hook may read the wind even if the plant does not bend. */
function movesInWind({ tree, materialOptions }: FoliagePlantLayer): boolean {
  return spanOf(tree.planting.plan.traits.bend).some(Boolean) || materialOptions.hooks !== undefined
}

/** All that foliage needs from a back end. */
export interface FoliageBackend extends FoliageMaterials, FarLoader {
  loadCanopy: () => Promise<Canopy>
}

/** All the foliage of a terrain, instanced across tiles and plants. */
export class FoliageRenderer implements FeatureRenderer {
  showsWind = false
  private readonly layers: PlantLayers<FoliagePlantLayer>
  private drawn: CompiledPlan | undefined
  /** This plan replaces `drawn` once its shaders have compiled. */
  private next: CompiledPlan | undefined
  private canopy: Canopy | undefined
  private readonly canopyRef: AssetRef<Canopy>
  private picker: Picker | undefined
  private readonly pickerRef: AssetRef<Picker>

  constructor(
    private readonly context: RenderContext,
    private readonly materials: FoliageBackend,
  ) {
    this.canopyRef = new AssetRef(context.assets)
    this.pickerRef = new AssetRef(context.assets)
    this.layers = new PlantLayers(
      'foliage',
      context,
      (world, name) => new FoliagePlantLayer(world, name, context, materials),
    )
  }

  get trees(): TileTree[] {
    return this.canopy?.tree ? [...this.layers.trees, this.canopy.tree] : this.layers.trees
  }

  /** The plants whose models have loaded. */
  get modelled(): FoliagePlantLayer[] {
    return this.layers.list.filter((layer) => layer.model)
  }

  get isBusy(): boolean {
    for (const layer of this.layers.list) if (layer.isBusy) return true
    return this.next !== undefined
  }

  set(input: FeatureInput): void {
    this.layers.set(input)
    this.showsWind = this.layers.list.some(movesInWind)
    // Only a `<Foliage>` with pointer handlers registers a use.
    if (input.uses.length > 0) this.picker = this.pickerRef.want('picker', loadPicker)
    const tall = this.layers.list.filter(isTall)
    // The next line throws if the canopy's code has failed to load, which must not leave the compiler paused.
    this.context.backend.pauseCompiling(false)
    this.canopy = tall.length > 0 ? this.canopyRef.want('canopy', this.materials.loadCanopy) : this.canopyRef.release()
    this.context.backend.pauseCompiling(tall.length > 0 && !this.canopy)
    this.canopy?.set(tall, input.world)
    const layers = this.modelled
    const isDrawn = this.drawn?.keep(layers)
    if (!isDrawn && this.next?.keep(layers)) return
    const outdated = this.next
    this.next = isDrawn ? undefined : new CompiledPlan(layers, this.context, this.materials)
    outdated?.dispose()
    this.update()
  }

  update(): void {
    for (const layer of this.layers.list) layer.update()
    this.canopy?.update()
    if ((this.next ?? this.drawn)?.followMaterials()) this.context.refresh()
    if (!this.next?.compilation.isReady) return
    this.drawn?.dispose()
    this.drawn = this.next
    this.next = undefined
  }

  prepare(views: readonly CameraView[]): void {
    this.canopy?.prepare()
    for (const view of views) this.drawn?.lists.of(view).prepare()
    for (const layer of this.layers.list) layer.far?.prepare(views)
  }

  addStats(stats: DrawStats): void {
    stats.totals.bytes += this.canopy?.bytes ?? 0
    for (const { tree } of this.layers.list)
      for (const tile of tree.resident) stats.totals.plantsStored += tile.resident!.data.count
    for (const list of this.drawn?.lists.all ?? []) list.addStats(stats)
    for (const { far } of this.layers.list) far?.addStats(stats)
  }

  pick(name: string, raycaster: Raycaster): PlantHit[] {
    const layer = this.layers.list.find(({ tree }) => tree.name === name)
    return layer && this.picker ? this.picker.pickPlants(layer, this.context, raycaster) : []
  }

  restore(): void {
    this.canopy?.restore()
  }

  dispose(): void {
    this.context.backend.pauseCompiling(false)
    this.canopyRef.release()
    this.pickerRef.release()
    this.drawn?.dispose()
    this.next?.dispose()
    this.layers.dispose()
  }
}
