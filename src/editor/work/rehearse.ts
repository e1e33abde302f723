import { NO_FILES } from '../../core/description/files'
import { validateLandscape } from '../../core/description/landscapeSchema'
import type { NamedLayer } from '../../core/description/names'
import { makePlan } from '../../core/plan/makePlan'
import { World } from '../../core/World'
import { withoutMasks } from '../../formats/landscape/checkLayers'
import { checkLooks } from '../checkLooks'

/** Throws what a terrain would throw for these layers, by setting them up on flat ground with no file or GPU. */
export function rehearse(layers: readonly NamedLayer[], isEndless: boolean): void {
  validateLandscape({ layers }, 'the landscape')
  const { plan, assets } = makePlan(
    { height: 0, size: isEndless ? undefined : 1, layers: withoutMasks(layers) },
    NO_FILES,
  )
  checkLooks(new World(plan, assets), layers)
}
