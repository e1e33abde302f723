import { isFileSource } from '../../core/description/files'
import { nameLayers } from '../../core/description/names'
import type { LandscapeDescription } from '../../core/description/types'
import type { Heightmap } from '../../core/raster'
import { sameData } from '../../core/sameData'
import { nameWaters, validateWater } from '../../core/water/waterSchema'
import { loadHeightmap } from '../../formats/loadFiles'
import type { TerrainInput } from '../TerrainAccess'
import {
  applyDraft,
  EMPTY_DRAFT,
  isEmptyDraft,
  staleChanges,
  withoutStaleChanges,
  type Draft,
  type PropChange,
  type Scene,
} from './Draft'
import { validateScene } from './validateScene'

/** What new props have done to the draft. */
export interface PropsUpdate {
  /** Changes that were dropped because the app gave their props new values. */
  dropped: PropChange[]
  /** Set if the terrain would refuse the draft over the new props. The props are then shown without it. */
  conflict?: { error: unknown }
}

const describesGround = ({ hills, mountains, height, heightmap, tiles }: LandscapeDescription) =>
  Boolean(mountains) || (hills ?? height ?? heightmap ?? tiles) !== undefined

/** Applies a draft on top of a terrain's props, each time that the terrain reads them. */
export class DraftOverlay {
  draft = EMPTY_DRAFT
  /** The plant whose density field is drawn on the ground. */
  inspected: string | undefined
  /** What the props describe, without the draft. It is set when the terrain first reads its input. */
  props!: TerrainInput
  /** True from a change of the `edits` prop until the editor has dealt with it. */
  hasNewEdits = false
  private conflict: PropsUpdate['conflict']
  /** The props of the components that may be outside the terrain. */
  private readonly outside: Pick<Scene, 'daylight' | 'season'> = {}
  private readonly heightmaps = new WeakMap<LandscapeDescription, Heightmap>()

  constructor(private readonly onNewProps: (update: PropsUpdate) => void) {}

  readonly apply = (input: TerrainInput): TerrainInput => {
    const last: TerrainInput | undefined = this.props
    this.props = input
    if (!last || !sameData([last.description, last.wind], [input.description, input.wind])) this.followProps(last)
    const draft = this.conflict ? EMPTY_DRAFT : this.draft
    const { layers, water, wind } = applyDraft(this.sceneUnder(draft), draft)
    return {
      description: { ...this.descriptionUnder(draft), layers, water: water?.length ? water : undefined },
      heightmap: (draft.imported && this.heightmaps.get(draft.imported)) ?? input.heightmap,
      wind,
      options: { ...input.options, inspected: this.inspected },
    }
  }

  /**
   * Takes the new props of the scene's `<Daylight>` or `<Season>`, and drops the draft's changes to those that differ.
   */
  setSceneProps(kind: 'daylight' | 'season', props: object | undefined): void {
    this.outside[kind] = props
    if (this.draft.changes.some((change) => change.kind === kind) && this.props) this.followProps(this.props)
  }

  /** Loads the heightmap of an imported landscape. Await it before applying such a draft. */
  async loadHeightmap({ imported }: Draft): Promise<void> {
    if (imported && isFileSource(imported.heightmap))
      this.heightmaps.set(imported, await loadHeightmap(imported.heightmap, imported))
  }

  /** Throws if the terrain would refuse the draft. */
  validate(draft: Draft): void {
    if (isEmptyDraft(draft)) return
    const { size, heightmap } = this.descriptionUnder(draft)
    const isEndless = (size ?? heightmap ?? this.props.options.surface) === undefined
    validateScene(applyDraft(this.sceneUnder(draft), draft), isEndless)
  }

  /** The scene that the draft's changes apply to: its import if it has one, or else the props'. */
  sceneUnder({ imported }: Draft): Scene {
    const { description, wind } = this.props
    const { layers = [], water = [] } = imported ?? description
    validateWater(water)
    return { layers: nameLayers(layers), water: nameWaters(water), wind, ...this.outside }
  }

  descriptionUnder({ imported }: Draft): LandscapeDescription {
    const { description, options } = this.props
    if (!imported) return description
    const { seed, layers, water, clearings = description.clearings } = imported
    // JSON cannot hold a surface or a height function, so an import keeps the one that the props give.
    const keepsGround =
      options.surface !== undefined || (typeof description.height === 'function' && !describesGround(imported))
    return { ...(keepsGround ? description : imported), seed, layers, water, clearings, edits: description.edits }
  }

  /** Drops the draft's changes to props that the app has changed, and checks that the rest still fit. */
  private followProps(last: TerrainInput | undefined): void {
    const { layers, edits } = this.props.description
    const scene = this.sceneUnder(this.draft)
    const dropped = staleChanges(scene, this.draft)
    this.draft = withoutStaleChanges(scene, this.draft)
    try {
      if (!sameData(last?.description.layers, layers)) this.validate(this.draft)
    } catch (error) {
      this.conflict = { error }
    }
    this.hasNewEdits ||= !last || !sameData(last.description.edits, edits)
    // The terrain may read its input while React renders, when no state may be set.
    queueMicrotask(() => {
      const { conflict } = this
      this.conflict = undefined
      this.onNewProps({ dropped, conflict })
    })
  }
}
