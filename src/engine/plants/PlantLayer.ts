import type { Object3D } from 'three'
import type { Named } from '../../core/description/names'
import type { PlantDescription } from '../../core/description/types'
import type { World } from '../../core/World'
import { PlantTree } from '../../streaming/PlantTree'
import type { GroundPalette } from '../environment/GroundPalette'
import type { AssetCache } from '../assets/AssetCache'

export interface PlotContext {
  lender: AssetCache
  palette: GroundPalette
  root: Object3D
  /** The scenes of the glTF files that have loaded, by URL. */
  files: ReadonlyMap<string, Object3D>
}

/** One named plant: its tiles, and what its renderer needs to know. */
export interface PlantLayer {
  readonly tree: PlantTree
  /** For something that the lender does not count. */
  readonly isWaiting?: boolean
  set(plant: Named<PlantDescription>, tintsSurface: boolean): void
  dispose(): void
}

/** The user renders these from the store. */
export class ScatterPlot implements PlantLayer {
  readonly tree: PlantTree

  constructor(world: World, name: string) {
    this.tree = new PlantTree(world, name, 'list')
  }

  set(): void {}
  dispose(): void {}
}
