import { createStore } from 'zustand/vanilla'
import { isFileSource } from '../../core/description/files'
import { nameLayers } from '../../core/description/names'
import type { LandscapeDescription } from '../../core/description/types'
import type { Heightmap } from '../../core/raster'
import { loadHeightmap } from '../../formats/loadFiles'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import type { TerrainInput } from '../../engine/input/TerrainInput'
import { sameData } from '../../core/sameData'
import { applyDraft, EMPTY_DRAFT, isEmptyDraft, overtaken, type Draft, type Scene } from './Draft'
import { OwnEdits } from './OwnEdits'
import { rehearse } from './rehearse'
import type { Step } from './steps'
import { NO_WORK, type Work } from './Work'

export interface EditorState extends Work {
  /** The outcome of the last thing that the user did, if it needs telling. */
  message?: string
  /** The row of the panel that the message answers. */
  askedAt?: string
  /** What the last removal, import or discarding replaced. */
  before?: { action: string; work: Work }
  /** The plant whose density field is on the ground. */
  inspected?: string
  /** What the props describe, without the draft. */
  given?: TerrainInput
}

export const LANDSCAPE_IMPORT = 'import of JSON'

export const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).replace(/^Sward: /, '')

const namesGround = ({ hills, height, heightmap, tiles }: LandscapeDescription) =>
  (hills ?? height ?? heightmap ?? tiles) !== undefined

/** Lays a draft over a terrain's props, and lets nothing through that the terrain would refuse. */
export class Editor {
  readonly state = createStore<EditorState>(() => NO_WORK)
  readonly own: OwnEdits
  /** Called before work leaves the screen through no wish of the user's. */
  onSetAside = () => {}
  private given!: TerrainInput
  /** Ahead of `state` while the engine reads, since that may be in a render. */
  private draft = EMPTY_DRAFT
  private lastImport: LandscapeDescription | undefined
  private clash: string | undefined
  /** The `edits` prop has changed, and the strokes have not been looked for in its file yet. */
  private hasNewEdits = false
  private readonly heightmaps = new WeakMap<LandscapeDescription, Heightmap>()

  constructor(readonly engine: TerrainEngine) {
    this.own = OwnEdits.of(engine.live.edits)
    this.state.setState(this.work)
  }

  /** Returns a function that gives the terrain back to its props. Strokes stay: they are the terrain's own. */
  start(): () => void {
    const { engine } = this
    const stopListening = engine.live.edits.onEdit(() =>
      this.state.setState({ strokes: this.own.strokes, before: undefined }),
    )
    const stopWatching = engine.live.edits.onChange(() => this.hasNewEdits && queueMicrotask(this.followEdits))
    // The files that an import names can only be judged by loading them. Without it, the props fail for themselves.
    engine.recover = (error) => {
      if (this.isAboutFileLetGo(error)) return true
      if (!this.draft.imported) return false
      this.withdrawImport(error)
      return true
    }
    engine.state.amend(this.apply)
    return () => {
      stopListening()
      stopWatching()
      engine.recover = undefined
      engine.state.amend(undefined)
    }
  }

  get work(): Work {
    return { draft: this.draft, strokes: this.own.strokes }
  }

  say(message: string | undefined): void {
    this.state.setState({ message })
  }

  /** For what the user did not ask for. */
  announce(message: string): void {
    this.state.setState({ message, askedAt: undefined })
  }

  readonly onAsk = (askedAt: string) => this.state.setState({ askedAt, message: undefined })

  /** Returns whether the step was taken. With an `action`, it can be taken back. */
  take(step: Step, action?: string): boolean {
    try {
      this.engine.current()
      const { draft, strokes } = this.work
      this.put({ draft: step(draft, this.sceneUnder(draft)), strokes }, action)
      return true
    } catch (error) {
      this.say(`Not changed: ${messageOf(error)}`)
      return false
    }
  }

  /** Call before `put`, for a draft with an import. */
  async loadGround({ imported }: Draft): Promise<void> {
    if (imported && isFileSource(imported.heightmap))
      this.heightmaps.set(imported, await loadHeightmap(imported.heightmap, imported))
  }

  /** Replaces all the work, or throws and changes nothing. */
  put(work: Work, action?: string, isStarting = false): void {
    this.check(work.draft)
    const before = action === undefined ? undefined : { action, work: this.work }
    this.own.set(work.strokes, isStarting)
    if (work.draft.imported !== this.draft.imported) this.lastImport = this.draft.imported
    this.draft = work.draft
    this.engine.state.amend(this.apply)
    this.state.setState({ ...this.work, before, message: undefined })
  }

  discard(): void {
    this.put(NO_WORK, 'discarding')
  }

  takeBack(): void {
    const { before } = this.state.getState()
    try {
      if (before) this.put(before.work)
    } catch (error) {
      this.say(`Not undone: ${messageOf(error)}`)
    }
  }

  inspect(inspected: string | undefined): void {
    this.state.setState({ inspected })
    this.engine.state.amend(this.apply)
  }

  sceneUnder({ imported }: Draft): Scene {
    const { description, wind } = this.given
    return { layers: nameLayers((imported ?? description).layers ?? []), wind }
  }

  private check(draft: Draft): void {
    if (isEmptyDraft(draft)) return
    const { size, heightmap } = this.descriptionUnder(draft)
    const isEndless = (size ?? heightmap ?? this.given.options.surface) === undefined
    rehearse(applyDraft(this.sceneUnder(draft), draft).layers, isEndless)
  }

  private descriptionUnder({ imported }: Draft): LandscapeDescription {
    const { description, options } = this.given
    if (!imported) return description
    const { seed, layers, clearings = description.clearings } = imported
    // No file can hold these two grounds, so a landscape that was saved from one comes back onto it.
    const keepsGround =
      options.surface !== undefined || (typeof description.height === 'function' && !namesGround(imported))
    return { ...(keepsGround ? description : imported), seed, layers, clearings, edits: description.edits }
  }

  private readonly apply = (input: TerrainInput): TerrainInput => {
    const last = this.given
    this.given = input
    if (!last || !sameData([last.description, last.wind], [input.description, input.wind])) this.follow(last)
    const draft = this.clash ? EMPTY_DRAFT : this.draft
    const { layers, wind } = applyDraft(this.sceneUnder(draft), draft)
    return {
      description: { ...this.descriptionUnder(draft), layers },
      heightmap: (draft.imported && this.heightmaps.get(draft.imported)) ?? input.heightmap,
      wind,
      options: { ...input.options, inspected: this.state.getState().inspected },
    }
  }

  /** The props have changed. A prop's new value wins over the draft's. */
  private follow(last: TerrainInput | undefined): void {
    const lost = overtaken(this.sceneUnder(this.draft), this.draft)
    if (lost.length > 0)
      this.draft = { ...this.draft, changes: this.draft.changes.filter((change) => !lost.includes(change)) }
    try {
      if (!sameData(last?.description.layers, this.given.description.layers)) this.check(this.draft)
    } catch (error) {
      this.clash = messageOf(error)
    }
    this.hasNewEdits ||= !last || !sameData(last.description.edits, this.given.description.edits)
    queueMicrotask(() => {
      this.followEdits()
      const { clash, draft, given } = this
      this.state.setState({ draft, given })
      if (lost.length > 0)
        this.announce(`New props took over: ${lost.map(({ name, prop }) => `${prop} of ${name}`).join(', ')}.`)
      this.clash = undefined
      if (clash) this.setAside(`Your changes do not go with the new props: ${clash}`)
    })
  }

  /** Another file of edits takes the strokes off the screen, and they must not come back over it. */
  private readonly followEdits = () => {
    if (!this.hasNewEdits || this.engine.live.edits.isLoading) return
    this.hasNewEdits = false
    if (this.own.areInForce()) return
    this.onSetAside()
    this.own.forget()
    this.state.setState({ strokes: this.own.strokes, before: undefined })
    this.announce('The new edits prop took the place of your strokes.')
  }

  /** React unmounts a glTF's loader a little after its import has gone. */
  private isAboutFileLetGo(error: unknown): boolean {
    const names = ({ layers = [] }: LandscapeDescription) =>
      layers.some(({ plants }) =>
        plants?.some((plant) => 'src' in plant && messageOf(error).includes(`"${plant.src}"`)),
      )
    return names(this.lastImport ?? {}) && !names(this.descriptionUnder(this.draft))
  }

  private withdrawImport(error: unknown): void {
    const { before } = this.state.getState()
    if (before?.action !== LANDSCAPE_IMPORT) return this.setAside(`The imported landscape failed: ${messageOf(error)}`)
    this.put(before.work)
    this.say(`Not imported: ${messageOf(error)}`)
  }

  private setAside(message: string): void {
    this.onSetAside()
    this.put({ ...this.work, draft: EMPTY_DRAFT }, 'setting aside')
    this.announce(message)
  }
}
