import { createLandscape } from '../../core/createLandscape'
import { validateLandscape } from '../../core/description/landscapeSchema'
import type { LayerDescription } from '../../core/description/types'

export function withoutMasks(layers: readonly LayerDescription[]): LayerDescription[] {
  return layers.map(({ mask, plants = [], ...layer }) => ({
    ...layer,
    plants: plants.map(({ mask, ...plant }) => plant),
  }))
}

/** Throws what `createLandscape` would. Masks are checked for their form only: they need their files and the ground. */
export function checkLayers(layers: readonly LayerDescription[]): void {
  validateLandscape({ layers })
  createLandscape({ height: 0, layers: withoutMasks(layers) })
}
