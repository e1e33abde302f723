import type { IUniform } from 'three'
import type { FarLevels } from '../FarLevels'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import type { CrownProfile } from './occlusion/crownProfile'
import type { TreeDetail } from './TreeDetail'
import type { TreePool } from './TreePool'
import type { TreeTiles } from './TreeTiles'

/** What the files of this folder share about one plant. */
export interface TreeParts extends FarLevels {
  readonly layer: FoliagePlantLayer
  readonly tree: TreeTiles
  readonly detail: TreeDetail
  readonly pool: TreePool
  readonly uniforms: Record<string, IUniform>
  /** The profile of each variant, if these trees can be relied on to hide others. */
  readonly profiles: CrownProfile[] | undefined
  /** Whether the coarser meshes can leave out their hidden leaves, and an impostor is ready to stand in for those. */
  readonly clipsLeaves: boolean
  /** Brings the pool up to date with the resident tiles. */
  syncPool(): void
}
