import { Object3D } from 'three'
import { withDefaults } from '../../core/description/defaults'
import { NO_FILES } from '../../core/description/files'
import { validateLandscape } from '../../core/description/landscapeSchema'
import type { NamedLayer } from '../../core/description/names'
import { makePlan } from '../../core/plan/makePlan'
import { World } from '../../core/World'
import { withoutMasks } from '../../formats/landscape/checkLayers'
import { GroundPalette } from '../../engine/environment/GroundPalette'
import { AssetCache } from '../../engine/assets/AssetCache'
import { materialOptionsOf } from '../../engine/plants/MaterialOptions'
import type { PlantLayer } from '../../engine/plants/PlantLayer'
import { PLOTS } from '../../engine/TerrainRenderer'

class IdleLender extends AssetCache {
  override borrow(recipe: unknown) {
    return super.borrow(recipe, () => new Promise<never>(() => {}))
  }
}

/** Throws what a terrain would throw for these layers, by setting them up on flat ground with no file or GPU. */
export function rehearse(layers: readonly NamedLayer[], isEndless: boolean): void {
  validateLandscape({ layers }, 'the landscape')
  const { plan, assets } = makePlan(
    { height: 0, size: isEndless ? undefined : 1, layers: withoutMasks(layers) },
    NO_FILES,
  )
  const world = new World(plan, assets)
  const lender = new IdleLender({ onLoad() {}, onError() {} })
  const context = { lender, palette: new GroundPalette(lender), root: new Object3D(), files: new Map() }
  context.palette.setLayers(layers)
  for (const plant of layers.flatMap(({ plants }) => plants)) {
    const complete = withDefaults(plant)
    materialOptionsOf(complete, plant.name)
    const plot: PlantLayer = new PLOTS[plant.kind ?? 'foliage'](world, plant.name, context)
    plot.tree.setReach(complete.fadeDistance)
    plot.set(plant, false)
  }
}
