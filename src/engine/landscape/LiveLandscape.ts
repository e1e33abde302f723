import type { LoadedFiles } from '../../core/description/files'
import { nameLayers } from '../../core/description/names'
import type { LandscapeDescription } from '../../core/description/types'
import type { Surface } from '../../core/ground/SurfaceData'
import { editableLandscapeOf, type EditableLandscape } from '../../core/Landscape'
import { makePlan } from '../../core/plan/makePlan'
import type { Planned } from '../../core/plan/Plan'
import type { Heightmap } from '../../core/raster'
import { sameData } from '../../core/sameData'
import type { World } from '../../core/World'
import type { OwnProps } from '../input/TerrainInput'
import type { LandscapeEvents } from './LandscapeEvents'
import { LandscapeWarnings } from './LandscapeWarnings'
import { LiveEdits } from './LiveEdits'
import { LiveElevation, onLoadedTiles } from './LiveElevation'
import { LiveMasks } from './LiveMasks'

/** Changing these props does not rebuild the plan: only shaders read them, and apps animate them. */
const SHADER_PROPS = ['shader', 'emissive', 'emissiveIntensity']

/**
 * Keeps a world in step with a description that changes, and loads the masks, edits and elevation tiles that it names.
 */
export class LiveLandscape {
  description: LandscapeDescription = {}
  /** Undefined while a surface is awaited. While masks load, it has the ground alone. */
  landscape: EditableLandscape | undefined
  files: LoadedFiles = { masks: new Map() }
  /** It exists only while the ground is `tiles`. */
  elevation: LiveElevation | undefined
  readonly edits: LiveEdits
  /** A mask that has failed counts as loading for as long as the description names it. */
  readonly masks: LiveMasks
  /** The plan without edits, and what it was made from. */
  private base: Planned | undefined
  private planned: unknown[] | undefined
  private readonly warnings = new LandscapeWarnings()

  constructor(private readonly events: LandscapeEvents) {
    this.edits = new LiveEdits(events)
    this.masks = new LiveMasks(events.onChange)
  }

  /** The number of files that are still loading. */
  get loading(): number {
    return this.masks.count - this.files.masks.size + Number(this.edits.isLoading)
  }

  get world(): World | undefined {
    return this.base && this.edits.worldOf(this.base)
  }

  /** `surface` is null while it is awaited. */
  set(description: LandscapeDescription, heightmap: Heightmap | undefined, surface: Surface | null | undefined): void {
    this.description = description
    const masks = this.masks.set(description)
    this.setTiles(description)
    this.edits.setSource(description.edits)
    const elevation = this.elevation?.loaded
    this.files = { heightmap, masks, elevation }
    if (surface === null) return void (this.base = this.planned = this.landscape = undefined)
    this.plan(surface)
  }

  private plan(surface: Surface | undefined): void {
    const { description } = this
    const { heightmap, masks, elevation } = this.files
    const planned = [description, heightmap, [...masks.values()], elevation, surface]
    if (sameData(planned, this.planned, SHADER_PROPS)) return
    const layers =
      masks.size < this.masks.count ? description.layers?.map(({ areas }) => ({ areas })) : description.layers
    const base = (this.base = makePlan({ ...description, layers }, this.files, surface))
    // Edits are matched to layers by the full description, even while masks are loading and the plan has no plants.
    base.layers = nameLayers(description.layers ?? [])
    for (const { plants } of base.layers) for (const { name } of plants) this.warnings.knownNames.add(name)
    this.planned = planned
    // `base` is kept as a fallback, because a stroke may outlast the surface that it began on.
    this.landscape = editableLandscapeOf(
      this.edits,
      () => this.base ?? base,
      () => this.description,
      this.files,
    )
    if (this.elevation) this.landscape = onLoadedTiles(this.landscape, base)
  }

  /** The landscape for queries about the ground. They need not wait for masks, but edits can change heights. */
  get ground(): EditableLandscape | undefined {
    return this.edits.isOutdated ? undefined : this.landscape
  }

  /** Returns the landscape, or throws an error that names `method` if any part of it is still loading. */
  ready(method: string): EditableLandscape {
    if (this.landscape && this.files.masks.size === this.masks.count && !this.edits.isOutdated) return this.landscape
    throw new Error(
      `Sward: ${method}() was called while the surface, a mask or edits is loading. Await settled() first.`,
    )
  }

  /**
   * Warns, once for each cause, of props or edits that have no effect. Call it after all children have registered.
   */
  reportUnapplied(): void {
    this.warnings.check(this.description, this.loading > 0 ? [] : (this.landscape?.unappliedEdits() ?? []))
  }

  /**
   * Returns a copy with the changed ground props applied. The copy loads nothing, and this landscape does not change.
   */
  withGround(before: OwnProps, after: OwnProps): LiveLandscape {
    const keys = Object.keys({ ...before.description, ...after.description }) as (keyof LandscapeDescription)[]
    const changed = keys.filter(
      (key) =>
        !['layers', 'water', 'clearings', 'edits'].includes(key) && before.description[key] !== after.description[key],
    )
    const description = {
      ...this.description,
      ...Object.fromEntries(changed.map((key) => [key, after.description[key]])),
    }
    if (
      changed.length === 0 ||
      description.tiles ||
      before.options.surface !== undefined ||
      after.options.surface !== undefined
    )
      return this
    const copy: LiveLandscape = Object.assign(Object.create(this), { description, elevation: undefined })
    copy.files = {
      masks: this.files.masks,
      heightmap: before.heightmap !== after.heightmap ? after.heightmap : this.files.heightmap,
    }
    copy.plan(undefined)
    return copy
  }

  /** True while the ground is made of elevation tiles, and none can be shown yet. */
  get isGroundless(): boolean {
    return this.files.elevation?.tiles.length === 0
  }

  private setTiles({ tiles, datum }: LandscapeDescription): void {
    if (tiles && this.elevation?.adopt(tiles, datum === 'center')) return
    this.elevation?.stop()
    this.elevation = tiles && new LiveElevation(tiles, datum === 'center', this.events)
  }
}
