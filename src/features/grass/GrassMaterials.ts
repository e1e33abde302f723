import type { Material } from 'three'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { BladePool } from './BladePool'
import type { GrassStyle } from './GrassStyle'

export interface BatchMaterials {
  near: Material
  /** For the simplest geometry. It may be `near`. */
  far: Material
  shadow: Material
}

/** Makes the materials of grass for one back end. */
export interface GrassMaterials {
  /** `layers` holds the numbers of each `GrassLook` that is drawn with them, one after another. */
  create(style: GrassStyle, layers: Float32Array, pool: BladePool): BatchMaterials
  loadHooks: () => Promise<HookBuilder>
  /** Whether they must read the pool's extras: baked light, variants and painted colours. */
  setExtras(hasExtras: boolean): void
}
