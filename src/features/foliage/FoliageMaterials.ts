import { FrontSide, type Material, type Texture } from 'three'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { ReadTexels } from '../../species/levels/Texels'
import type { PlantModel, PlantPart } from '../../species/PlantModel'
import type { FarLevels } from './FarLevels'

export { cutoffOf } from '../../species/cutoff'

export interface PlantMaterials {
  main: Material
  depth: Material
  distance: Material
}

/** One material of a user's model, whose changes the plants follow. */
export interface FollowedMaterial {
  readonly source: Material
  /** It is set once the material's `onBeforeCompile` or `onBeforeRender` has thrown. */
  readonly failure: { cause: unknown } | undefined
  /** It is set while the GPU measures the material's cut-out. */
  readonly measuring: Promise<void> | undefined
  /** Parts with equal keys can be drawn with one material. */
  keyFor(part: PlantPart): unknown
  /** Call once a frame, outside three's render. */
  update(): void
}

/** A model as the renderer holds it. */
export interface FoliageModel extends PlantModel {
  userMaterials?: FollowedMaterial[]
}

/** All that decides the materials of one part of a plant. */
export interface PartMaterialInput {
  part: PlantPart
  source: Material
  model: FoliageModel
  /** It is set for a plant that has impostors. */
  far: FarLevels | undefined
  materialOptions: MaterialOptions
}

/** Makes the materials of foliage for one back end. */
export interface FoliageMaterials {
  /** Adds a `FollowedMaterial` for each material of a user's model. That code is imported on demand. */
  followUserMaterials(model: PlantModel, plantName: string): Promise<FoliageModel>
  /** Loads the function that reads a material's textures back from the GPU. */
  loadTexelReader: () => Promise<ReadTexels>
  loadHooks: () => Promise<HookBuilder>
  /** Returns the plant's own material, patched to move in the wind, and shadow materials that move with it. */
  extend(input: PartMaterialInput): PlantMaterials
  /**
   * Returns cheap materials that use only the texture and vertex colours, and are lit per vertex or unlit. With
   * `shapes`, they read their vertices from that texture.
   */
  createLeaves(input: PartMaterialInput, shapes?: Texture): PlantMaterials
}

export function userMaterialOf({ model, source }: PartMaterialInput): FollowedMaterial | undefined {
  return model.userMaterials?.find((user) => user.source === source)
}

export function isTwoSided({ source, materialOptions }: PartMaterialInput): boolean {
  return materialOptions.doubleSided ?? source.side !== FrontSide
}
