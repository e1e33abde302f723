import type { NamedLayer } from '../core/description/names'
import type { World } from '../core/World'
import { AssetCache } from '../engine/assets/AssetCache'
import { GroundPalette } from '../engine/environment/GroundPalette'
import type { FeatureInput } from '../engine/Feature'
import { PlantLayers } from '../engine/plants/PlantLayers'
import type { RenderContext } from '../engine/RenderContext'
import { FoliagePlantLayer } from '../features/foliage/FoliagePlantLayer'
import { GrassPlantLayer } from '../features/grass/GrassPlantLayer'
import { paintLayers } from '../features/ground/paintLayers'
import { scatterFeature } from '../features/scatter/scatterFeature'

/** An asset cache that never starts a load, so every asset stays pending. */
class IdleAssets extends AssetCache {
  override acquire(key: unknown) {
    return super.acquire(key, () => new Promise<never>(() => {}))
  }
}

/** Throws what a terrain would report about the looks of these layers and plants, with no file and no GPU. */
export function checkLooks(world: World, layers: readonly NamedLayer[]): void {
  const context = {
    assets: new IdleAssets(() => {}),
    environment: { palette: new GroundPalette() },
    reportError(error: unknown) {
      throw error
    },
  } as unknown as RenderContext
  const never = () => new Promise<never>(() => {})
  const materials = {
    followUserMaterials: never,
    loadCards: never,
    loadTexelReader: never,
    loadFarTrees: never,
    loadHooks: never,
  }
  const input = { world, layers, options: {}, uses: [] } as unknown as FeatureInput
  paintLayers(context, layers)
  new PlantLayers('grass', context, (_, name) => new GrassPlantLayer(world, name, context, materials)).set(input)
  new PlantLayers('foliage', context, (_, name) => new FoliagePlantLayer(world, name, context, materials)).set(input)
  scatterFeature.createRenderer!(context).set(input)
}
