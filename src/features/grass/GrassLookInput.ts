import type { Texture } from 'three'
import type { PlantPlan } from '../../core/plan/Plan'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { CardAtlas } from './cards/CardAtlas'
import type { CompleteGrass } from './completeGrass'

/** All that decides how one grass looks. */
export interface GrassLookInput {
  props: CompleteGrass
  plan: PlantPlan
  options: MaterialOptions
  /** If there is an atlas, the grass is drawn as cards, and otherwise as blades. */
  cardAtlas?: CardAtlas
  colorMap?: { texture: Texture; size: number }
  /** Multiplies the distances at which the grass thins. */
  thinningDistanceScale: number
  /** False where a mask or a population may leave far fewer plants than `density` says. */
  isEven: boolean
}
