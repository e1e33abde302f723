import { grow } from '../../core/region'
import { clamp } from '../../core/scalar'
import type { Signature, Tile } from '../Tile'
import { TileTree } from '../TileTree'
import type { Viewpoint } from '../Viewpoint'
import { canopyMargin, type CanopyJob, type CanopyTile, type CrownPlan } from './buildCanopy'

/** Metres across a tile of level 0. This and `TILES_AROUND` must match `canopy.glsl`. */
export const CANOPY_TILE_SIZE = 96
/** Each level holds the viewer's tile and this many more on each side. */
export const TILES_AROUND = 2
const ROOT_LEVEL = 10

/** The tiles of the canopy map: at each level, a square of them around the viewer. */
export class CanopyTree extends TileTree<CanopyTile> {
  override readonly isPublished = false
  crowns: CrownPlan[] = []
  height = 0
  /** Metres from the viewer to which the canopy is needed, if that is less than the view distance. */
  reach = Infinity
  protected readonly splitsWhole = false
  protected readonly rootLevel = ROOT_LEVEL
  protected readonly rootCell = {
    minX: 0,
    minZ: 0,
    sizeX: CANOPY_TILE_SIZE * 2 ** ROOT_LEVEL,
    sizeZ: CANOPY_TILE_SIZE * 2 ** ROOT_LEVEL,
  }

  /** Returns the number of levels that reach as far as the viewer sees. Long shadows need at least three. */
  levelsFor({ viewDistance }: Viewpoint): number {
    const needed = Math.log2(Math.min(this.reach, viewDistance) / (TILES_AROUND * CANOPY_TILE_SIZE))
    return clamp(Math.ceil(needed) + 1, 3, ROOT_LEVEL)
  }

  jobFor({ region }: Tile): CanopyJob {
    return { kind: 'canopy', region, crowns: this.crowns, height: this.height }
  }

  protected beginSelection(view: Viewpoint): void {
    this.topLevel = this.levelsFor(view) - 1
    this.radius = Math.min(this.reach, view.viewDistance)
  }

  protected override isInRange(tile: Tile<CanopyTile>, view: Viewpoint): boolean {
    const size = CANOPY_TILE_SIZE * 2 ** tile.level
    const tilesAway = Math.max(
      Math.abs(tile.i - Math.floor(view.x / size)),
      Math.abs(tile.j - Math.floor(view.z / size)),
    )
    return tile.level >= 0 && tilesAway <= TILES_AROUND && super.isInRange(tile, view)
  }

  protected wantsChild(): boolean {
    return true
  }

  protected inspect(tile: Tile): void {
    const { region } = tile
    const touches = (crown: CrownPlan) =>
      this.world.planting(crown.name).touches(grow(region, canopyMargin(crown, region)))
    tile.isEmpty = !this.crowns.some(touches)
  }

  /** The shaders read a tile even where it has children, so any change rebuilds all of it. */
  protected signatureOf({ region }: Tile): Signature {
    const trees = this.crowns.map((crown) => {
      const planting = this.world.planting(crown.name)
      return planting.plan.density + planting.signature(grow(region, canopyMargin(crown, region)))
    })
    return { shape: JSON.stringify([this.crowns, this.height, trees]), quarters: [] }
  }
}
