import { maskFiles, type LoadedFiles } from '../core/description/files'
import type { FileSource, LandscapeDescription } from '../core/description/types'
import type { SurfaceMesh } from '../core/ground/SurfaceMesh'
import { landscapeOf, type Landscape } from '../core/Landscape'
import { makePlan } from '../core/plan/makePlan'
import type { Heightmap, Raster } from '../core/raster'
import { World } from '../core/World'
import { loadMask } from '../formats/loadFiles'
import { LiveElevation, onLoadedTiles } from './LiveElevation'
import { sameData } from '../streaming/sameData'

export interface LandscapeEvents {
  onChange(): void
  onError(error: unknown): void
  /** Something failed to load that the landscape can do without. */
  onSetback(error: Error): void
}

/** Keeps a world in step with a description that changes, and loads the masks and elevation tiles that it names. */
export class LiveLandscape {
  description: LandscapeDescription = {}
  /** Undefined while a surface is awaited. While masks load, it has the ground alone. */
  world: World | undefined
  landscape: Landscape | undefined
  files: LoadedFiles = { masks: new Map() }
  /** Masks that are still on their way. */
  loading = 0
  /** Only while the ground is `tiles`. */
  elevation: LiveElevation | undefined
  private readonly masks = new Map<FileSource, Raster | undefined>()

  constructor(private readonly events: LandscapeEvents) {}

  /** `surface` is null while it is awaited. */
  set(
    description: LandscapeDescription,
    heightmap: Heightmap | undefined,
    surface: SurfaceMesh | null | undefined,
  ): void {
    this.description = description
    const masks = this.loadMasks(description)
    this.setTiles(description)
    this.files = { heightmap, masks, elevation: this.elevation?.loaded }
    if (surface === null) return void (this.world = this.landscape = undefined)
    const layers = this.loading > 0 ? description.layers?.map(({ areas }) => ({ areas })) : description.layers
    const { plan, assets } = makePlan({ ...description, layers }, this.files, surface)
    if (!sameData(plan, this.world?.plan)) this.world = new World(plan, assets)
    this.landscape = landscapeOf(this.world!, description, this.files)
    if (this.elevation) this.landscape = onLoadedTiles(this.landscape, this.world!)
  }

  /** True while streamed ground has nothing to show. */
  get isGroundless(): boolean {
    return this.files.elevation?.tiles.length === 0
  }

  private setTiles({ tiles, datum }: LandscapeDescription): void {
    if (tiles && this.elevation?.adopt(tiles, datum === 'center')) return
    this.elevation?.stop()
    this.elevation = tiles && new LiveElevation(tiles, datum === 'center', this.events)
  }

  private loadMasks(description: LandscapeDescription): Map<FileSource, Raster> {
    const wanted = maskFiles(description)
    const loaded = new Map<FileSource, Raster>()
    for (const source of this.masks.keys()) if (!wanted.has(source)) this.masks.delete(source)
    for (const [source, label] of wanted) {
      const raster = this.masks.get(source)
      if (raster) loaded.set(source, raster)
      if (this.masks.has(source)) continue
      this.masks.set(source, undefined)
      loadMask(source, label).then(
        (result) => {
          if (this.masks.has(source)) this.masks.set(source, result)
          this.events.onChange()
        },
        (error) => this.masks.has(source) && this.events.onError(error),
      )
    }
    this.loading = wanted.size - loaded.size
    return loaded
  }
}
