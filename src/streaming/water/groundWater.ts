import { grow, type Region } from '../../core/region'
import { saturate } from '../../core/scalar'
import { shoreGradient } from '../../core/water/shore'
import type { World } from '../../core/World'
import type { GroundTile } from '../jobs/buildGround'
import type { CoverSource } from '../jobs/coverSources'
import { heightOnGrid, TILE_CELLS, type GroundGrid } from '../jobs/groundGrid'
import type { Steps } from '../jobs/Job'
import { thinGrid } from '../jobs/sampleGrid'
import { buildWaterPatch } from './buildWaterPatch'
import type { WaterPatch } from './WaterPatch'

declare module '../../core/optionalCode' {
  interface OptionalCode {
    groundWater: typeof groundWater
  }
}

/** Metres above the water up to which the ground is wet. */
const WET_MARGIN = 0.22
/** Metres of depth at which the bed has lost all the colour that it will. */
const DARKEST_DEPTH = 3

/** What water adds to the ground's tiles. */
export const groundWater = {
  /** `fine` is the finest grid that the tile was sampled on. */
  *buildPatch(
    { waters, ground }: World,
    region: Region,
    level: number,
    tile: GroundTile,
    fine: GroundGrid,
  ): Steps<WaterPatch | undefined> {
    const margin = (region.maxX - region.minX) / 64
    if (waters!.seaLevel < tile.low - tile.error && !waters!.touches(grow(region, margin))) return undefined
    const hasFineMesh = Math.max(tile.columns, tile.rows) > TILE_CELLS + 1
    // The tile may morph to its parent's shape, which has up to four times the spacing of a fine mesh.
    const [half, coarsest] = [thinGrid(tile, 2), thinGrid(tile, hasFineMesh ? 4 : 2)]
    const drawnAt = (x: number, z: number) =>
      Math.max(heightOnGrid(tile, x, z), heightOnGrid(half, x, z), heightOnGrid(coarsest, x, z))
    return yield* buildWaterPatch(waters!, region, {
      cells: hasFineMesh || level >= 4 ? 2 * TILE_CELLS : TILE_CELLS,
      bounds: ground.bounds,
      depthAt: (height, x, z) => height - heightOnGrid(fine, x, z),
      drawnAt: level > 0 ? drawnAt : undefined,
    })
  },

  /** Returns the channel that darkens the shore and the bed. It is 0.5 at the waterline, and 1 in deep water. */
  wetSources({ waters, ground }: World, tile: Region, blur: number): CoverSource[] {
    const hasBodies = waters!.touches(tile)
    const [low, high] = waters!.plan.sea ? ground.heightSpan(tile) : [Infinity, Infinity]
    // The span is only an estimate.
    const slack = 1 + (high - low) / 4
    const isFlooded = low - slack < waters!.seaLevel
    if (!hasBodies && !isFlooded) return []
    const at: CoverSource['at'] = (site) => {
      const above = waters!.shoreAt(site, 1)
      // On a coarse map the margin would be a texel wide, however narrow it is, so it fades.
      const strength = saturate(WET_MARGIN / (0.5 * blur * shoreGradient(site)))
      return (
        0.5 *
        (above > 0 ? strength * saturate(1.3 - above / WET_MARGIN) : 1 + Math.sqrt(saturate(-above / DARKEST_DEPTH)))
      )
    }
    const detailed = hasBodies || high + slack > waters!.seaLevel
    // The ground's own signature covers the water.
    return [{ kind: 'wet', name: '', sharpness: 1, detailed, isSoft: true, signature: () => '', at }]
  },
}
