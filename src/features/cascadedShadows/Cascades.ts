import type { Camera } from 'three'
import * as v from 'valibot'
import { has, optionalFields } from '../../core/description/fields'
import type { CascadeLights } from '../../engine/environment/sharedSky'

/** What Sward reads of an instance of three's `CSM` addon. */
export interface Cascades extends CascadeLights {
  camera: Camera
  breaks: readonly number[]
  maxFar: number
  fade: boolean
}

export interface CascadedShadowsProps {
  /** Your instance of three's `CSM` addon, which you create, update and dispose of. Null waits. */
  csm: Cascades | null | undefined
}

export const cascadesSchema = optionalFields({
  csm: v.custom((input) => input === null || has(input, 'breaks'), "use an instance of three's CSM, not a ref"),
})
