import type { IUniform, Material } from 'three'
import type { FoliageModel } from '../FoliageMaterials'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import type { PlantPart } from '../../../species/PlantModel'
import type { Outline } from './frames'
import type { BakedStrip } from './ImpostorAtlas'
import type { DrawnRuns } from './RunList'

export interface ImpostorMaterial extends Material {
  /** Sets the runs for the next draw. */
  setRuns(runs: DrawnRuns | undefined): void
}

export interface ImpostorMaterials {
  /** It is lit for each pixel, and blends between two frames. */
  near: ImpostorMaterial
  /** It is lit for each vertex, and reads a single texel. */
  far: ImpostorMaterial
  depth: ImpostorMaterial
}

export interface BakeOptions {
  /** The plant's `doubleSided`. */
  doubleSided?: boolean
  /** Whether the user made the levels. The coarsest is then how they want the tree to look from afar. */
  hasOwnLevels: boolean
  /** Leaves the leaves out. That atlas has the same layout as the whole tree's, at half the resolution. */
  isBare?: boolean
  /** Halves the number of texels of the colours, and quarters that of the normals once more. */
  savesMemory?: boolean
}

/** Takes the pictures of one model's variants. */
export interface ImpostorBaker {
  /** It rejects if `signal` is aborted before it has drawn. */
  bake(parts: PlantPart[], outline: Outline, signal: AbortSignal): Promise<BakedStrip>
  dispose(): void
}

/** What far trees need from a back end. */
export interface ImpostorBackend {
  /** Whether a user's material looks the same from afar when it is lit for each vertex. */
  isPlainMaterial(material: Material): boolean
  createBaker(model: FoliageModel, frameWidth: number, frameHeight: number, options: BakeOptions): ImpostorBaker
  createMaterials(layer: FoliagePlantLayer, uniforms: Record<string, IUniform>): ImpostorMaterials
}
