import type { TileOptions } from '../../core/description/types'
import type { EditableLandscape } from '../../core/Landscape'
import { optionalCode } from '../../core/optionalCode'
import type { HeightfieldPlan, TileSource } from '../../core/plan/GroundPlan'
import type { Planned } from '../../core/plan/Plan'
import type { Elevation } from '../../core/raster'
import type { Region } from '../../core/region'
import { sameData } from '../../core/sameData'
import type { ElevationStream } from '../../streaming/elevation/ElevationStream'
import type { Viewpoint } from '../../streaming/Viewpoint'
import type { LandscapeEvents } from './LandscapeEvents'

const NOTHING: Elevation = { tileSize: 256, tiles: [], originTiles: [] }

/** The elevation tiles of one source. Its code loads, and its requests start, with the first `follow`. */
export class LiveElevation {
  private stream: ElevationStream | undefined
  /**
   * A token for the current start, which `stop` clears. It lets a start notice that it was stopped during its import.
   */
  private starting: object | undefined

  constructor(
    private options: TileOptions,
    private readonly needsOrigin: boolean,
    private readonly events: LandscapeEvents,
  ) {}

  get loaded(): Elevation {
    return this.stream?.loaded ?? NOTHING
  }

  /** The number of wanted tiles that are still loading. */
  get pending(): number {
    return this.stream?.pending ?? 1
  }

  /**
   * Accepts new options and returns true if they name the same tiles. `fetch` is ignored, so an inline one restarts
   * nothing.
   */
  adopt(options: TileOptions, needsOrigin: boolean): boolean {
    if (needsOrigin !== this.needsOrigin || !sameData({ ...options, fetch: 0 }, { ...this.options, fetch: 0 }))
      return false
    this.options = options
    return true
  }

  follow(view: Viewpoint): void {
    if (this.stream) this.stream.follow(view)
    else if (!this.starting) this.start(view).catch(this.events.onError)
  }

  stop(): void {
    this.stream?.dispose()
    this.stream = this.starting = undefined
  }

  private async start(view: Viewpoint): Promise<void> {
    const starting = (this.starting = {})
    const { streamElevation } = await import('./streamElevation')
    if (this.starting !== starting) return
    this.stream = streamElevation(() => this.options, this.needsOrigin, this.events)
    this.stream.follow(view)
  }
}

/** Wraps a landscape on `tiles` so that its queries return nothing where no tile has loaded. */
export function onLoadedTiles(landscape: EditableLandscape, { plan, assets }: Planned): EditableLandscape {
  const { source, lattice } = plan.ground as HeightfieldPlan
  const mosaic = optionalCode.Mosaic && new optionalCode.Mosaic(source as TileSource, lattice, assets)
  const covers = ({ minX, minZ, maxX, maxZ }: Region) =>
    [minX, maxX].every((x) => mosaic?.covers(x, minZ) && mosaic?.covers(x, maxZ))
  return {
    ...landscape,
    heightfield: (region) => (covers(region) ? landscape.heightfield(region) : undefined),
    trimesh: (region) => (covers(region) ? landscape.trimesh(region) : undefined),
    heightAt: (x, z) => (mosaic?.covers(x, z) ? landscape.heightAt(x, z) : undefined),
    normalAt: (x, z) => (mosaic?.covers(x, z) ? landscape.normalAt(x, z) : undefined),
    waterAt: (x, z) => (mosaic?.covers(x, z) ? landscape.waterAt(x, z) : undefined),
    plantsIn: (name, region) =>
      landscape.plantsIn(name, region).filter(({ position }) => mosaic?.covers(position[0], position[2])),
  }
}
