import type { FarLevels } from '../FarLevels'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import type { TreeDetail } from './TreeDetail'
import type { TreePool } from './TreePool'
import type { TreeTiles } from './TreeTiles'

/** What the files of this folder share about one plant. */
export interface TreeParts extends FarLevels {
  readonly layer: FoliagePlantLayer
  readonly tree: TreeTiles
  readonly detail: TreeDetail
  readonly pool: TreePool
}
