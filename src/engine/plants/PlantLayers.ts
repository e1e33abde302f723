import { withDefaults } from '../../core/description/defaults'
import type { Named } from '../../core/description/names'
import type { PlantDescription } from '../../core/description/types'
import type { World } from '../../core/World'
import type { PlantTree } from '../../streaming/PlantTree'
import type { FeatureInput, FeatureRenderer } from '../Feature'
import type { TerrainOptions } from '../input/TerrainInput'
import type { RenderContext } from '../RenderContext'

/** One named plant: its tiles, and whatever its feature needs to draw them. */
export interface PlantLayer {
  readonly tree: PlantTree
  set?(plant: Named<PlantDescription>, options: TerrainOptions): void
  dispose?(): void
}

/** Keeps a `PlantLayer` for each plant of one kind. A plant that throws is reported and left out, and the rest go on. */
export class PlantLayers<Layer extends PlantLayer> implements FeatureRenderer {
  list: Layer[] = []

  constructor(
    private readonly kind: NonNullable<PlantDescription['kind']>,
    private readonly context: Pick<RenderContext, 'reportError'>,
    private readonly create: (world: World, name: string) => Layer,
  ) {}

  get trees(): PlantTree[] {
    return this.list.map(({ tree }) => tree)
  }

  set({ world, layers, options }: FeatureInput): void {
    const plants = layers.flatMap((layer) => layer.plants).filter(({ kind = 'foliage' }) => kind === this.kind)
    const all = [...this.list]
    this.list = plants.flatMap((plant) => {
      try {
        let layer = all.find(({ tree }) => tree.name === plant.name)
        if (!layer) all.push((layer = this.create(world, plant.name)))
        layer.tree.world = world
        layer.tree.setReach(withDefaults(plant).fadeDistance)
        layer.set?.(plant, options)
        return layer
      } catch (error) {
        this.context.reportError(error, { plant: plant.name })
        return []
      }
    })
    // Old layers are disposed of last, so that a plant which is only renamed finds its model still in the cache.
    for (const layer of all) if (!this.list.includes(layer)) layer.dispose?.()
  }

  dispose(): void {
    for (const layer of this.list.splice(0)) layer.dispose?.()
  }
}
