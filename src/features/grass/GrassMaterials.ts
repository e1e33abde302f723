import type { Material } from 'three'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { BladePool } from './BladePool'
import type { GrassStyle } from './GrassStyle'

export interface BatchMaterials {
  near: Material
  /** The material for the simplest level of detail. It may be the same as `near`. */
  far: Material
  shadow: Material
}

/** Makes the materials of grass for one back end. */
export interface GrassMaterials {
  /** `layers` holds the numbers of each `GrassLook` that is drawn with them, one after another. */
  create(style: GrassStyle, layers: Float32Array, pool: BladePool): BatchMaterials
  /** Must have finished before `create` is given a style with a card atlas. */
  loadCards(): Promise<void>
  loadHooks: () => Promise<HookBuilder>
  /** Sets whether the materials read each blade's fourth word, which holds baked light, variant and painted colour. */
  setExtras(hasExtras: boolean): void
  /** Sets whether the ground shows mowing stripes in the grasses' colour. */
  setGroundStripes(hasStripes: boolean): void
}
