import { createLandscape } from '../../core/createLandscape'
import { validateLandscape } from '../../core/description/landscapeSchema'
import type { LayerDescription } from '../../core/description/types'

/** Drops `mask` and `on`, which cannot be resolved without the real ground and its files. */
export function withoutGroundReferences(layers: readonly LayerDescription[]): LayerDescription[] {
  return layers.map(({ mask, on, plants = [], ...layer }) => ({
    ...layer,
    plants: plants.map(({ mask, on, ...plant }) => plant),
  }))
}

/** Throws what `createLandscape` would throw for these layers. Only the types of `mask` and `on` are checked. */
export function checkLayers(layers: readonly LayerDescription[]): void {
  validateLandscape({ layers })
  createLandscape({ height: 0, layers: withoutGroundReferences(layers) })
}
