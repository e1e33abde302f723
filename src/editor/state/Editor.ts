import { createStore } from 'zustand/vanilla'
import type { LandscapeDescription } from '../../core/description/types'
import { sourceLabel } from '../../core/sourceLabel'
import type { TerrainAccess, TerrainInput } from '../TerrainAccess'
import type { Command } from './commands'
import { EMPTY_DRAFT, partOf, withoutStaleChanges, withParts, type Target } from './Draft'
import { DraftOverlay, type PropsUpdate } from './DraftOverlay'
import { EMPTY_DOCUMENT, type EditorDocument } from './EditorDocument'
import { LocalEdits } from './LocalEdits'
import { UndoHistory } from './UndoHistory'

export interface EditorState extends EditorDocument {
  message?: string
  /** The path of the row that the user last used, under which the message is shown. Without one it is a banner. */
  row?: string
  /** What the props describe, without the draft. */
  props?: TerrainInput
}

export const LANDSCAPE_IMPORT = 'import of JSON'

export const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).replace(/^Sward: /, '')

/** Holds the user's changes to a terrain and their undo history. It accepts nothing that the terrain would refuse. */
export class Editor {
  readonly state = createStore<EditorState>(() => EMPTY_DOCUMENT)
  readonly overlay = new DraftOverlay((update) => this.followProps(update))
  readonly localEdits: LocalEdits
  readonly history: UndoHistory
  /** Called just before new props or a failed file take the user's work off the screen, so that it can be saved. */
  onBeforeReplace = () => {}
  private gesture: object | undefined
  private previousImport: LandscapeDescription | undefined

  constructor(readonly terrain: TerrainAccess) {
    this.localEdits = LocalEdits.of(terrain.edits)
    this.history = new UndoHistory(terrain.edits)
    this.state.setState(this.document)
  }

  /** Returns a function that takes the draft off the terrain again. Strokes stay, since the terrain holds them. */
  start(): () => void {
    const { terrain, overlay } = this
    this.state.setState(this.document)
    const stopTracking = terrain.edits.onEdit((edit) => {
      const { strokes } = this.localEdits
      if (strokes === this.state.getState().strokes) return
      this.history.trackEdit(edit)
      this.state.setState({ strokes })
    })
    const stopWatching = terrain.edits.onChange(() => overlay.hasNewEdits && queueMicrotask(this.followEditsProp))
    terrain.setRecovery((error) => this.recover(error))
    terrain.overrideInput(overlay.apply)
    return () => {
      stopTracking()
      stopWatching()
      terrain.setRecovery(undefined)
      terrain.overrideInput(undefined)
    }
  }

  get document(): EditorDocument {
    return { draft: this.overlay.draft, strokes: this.localEdits.strokes }
  }

  /** A part's props before the panel changed any. */
  originalOf(target: Target): object {
    const { overlay } = this
    return (overlay.props && partOf(withParts(overlay.sceneUnder(overlay.draft), overlay.draft), target)) ?? {}
  }

  /** Call before acting on the user's input. Changes that share a `gesture` object become one undo step. */
  readonly beginInput = (row?: string, gesture?: object) => {
    this.gesture = gesture
    this.state.setState({ row, message: undefined })
  }

  /** Shows a message about the user's last input, under the row that it came from. */
  reply(message: string | undefined): void {
    this.state.setState({ message })
  }

  /** Shows a message in a banner, for an event that no input caused. */
  announce(message: string): void {
    this.state.setState({ message, row: undefined })
  }

  /** Returns whether `work` ran to its end. If it throws, the reply starts with `failure` and gives the cause. */
  attempt(failure: string, work: () => void): boolean {
    try {
      work()
      return true
    } catch (error) {
      this.reply(`${failure}: ${messageOf(error)}`)
      return false
    }
  }

  /** Returns whether the command was accepted. */
  execute({ action, run }: Command): boolean {
    return this.attempt('Not changed', () => {
      // Reading the world matches each edit with its layer or plant.
      void this.terrain.current().world
      const { edits } = this.terrain
      const { document } = this
      const next = run(document, {
        scene: this.overlay.sceneUnder(document.draft),
        edits: edits.changes,
        editsOf: ({ kind, name }) => (kind === 'layer' || kind === 'plant' ? edits.changesOf(kind, name) : []),
      })
      if (next !== document) this.commit(action, next, this.gesture)
    })
  }

  /** Replaces the document as one undo step, or throws and changes nothing. */
  commit(action: string, next: EditorDocument, gesture?: object): void {
    const { strokes } = this.document
    // A step that leaves the strokes alone must not bring old ones back when it is undone.
    let other: Partial<EditorDocument> = next.strokes === strokes ? { draft: next.draft } : next
    const swap = () => {
      const { document } = this
      this.load({ ...document, ...other })
      other = other.strokes ? document : { draft: document.draft }
    }
    swap()
    this.history.push({ action, undo: swap, redo: swap, gesture })
  }

  /** Replaces the document with no undo step, or throws and changes nothing. */
  load(next: EditorDocument, isStarting = false): void {
    const { overlay } = this
    const draft = withoutStaleChanges(overlay.sceneUnder(next.draft), next.draft)
    overlay.validate(draft)
    this.localEdits.set(next.strokes, isStarting)
    if (draft.imported !== overlay.draft.imported) this.previousImport = overlay.draft.imported
    overlay.draft = draft
    this.terrain.overrideInput(overlay.apply)
    this.state.setState({ ...this.document, message: undefined })
  }

  discard(): void {
    this.commit('discarding', EMPTY_DOCUMENT)
  }

  canUndo(): boolean {
    return this.history.state.getState().undo !== undefined || this.terrain.edits.canUndo()
  }

  canRedo(): boolean {
    return this.history.state.getState().redo !== undefined
  }

  undo(): void {
    this.attempt('Not undone', () => this.history.undo())
  }

  redo(): void {
    this.attempt('Not redone', () => this.history.redo())
  }

  /** Draws a plant's density field on the ground, or none. */
  inspect(plant: string | undefined): void {
    this.overlay.inspected = plant
    this.terrain.overrideInput(this.overlay.apply)
  }

  private followProps({ dropped, conflict }: PropsUpdate): void {
    this.followEditsProp()
    const { draft, props } = this.overlay
    this.state.setState({ draft, props })
    if (dropped.length > 0)
      this.announce(`New props took over: ${dropped.map(({ name, prop }) => `${prop} of ${name}`).join(', ')}.`)
    if (conflict) this.setDraftAside(`Your changes do not go with the new props: ${messageOf(conflict.error)}`)
  }

  /** A new `edits` prop replaces all of the terrain's edits. Unless it holds the user's strokes, they are set aside. */
  private readonly followEditsProp = () => {
    if (!this.overlay.hasNewEdits || this.terrain.edits.isLoading) return
    this.overlay.hasNewEdits = false
    if (this.localEdits.areInForce()) return
    this.onBeforeReplace()
    this.localEdits.forget()
    this.history.clear()
    this.state.setState(this.document)
    this.announce('The new edits prop took the place of your strokes.')
  }

  /** The files that an import names can only be checked by loading them, so the import is withdrawn if one fails. */
  private recover(error: unknown): boolean {
    if (this.isFromWithdrawnModel(error)) return true
    if (!this.overlay.draft.imported) return false
    if (this.history.state.getState().undo?.action === LANDSCAPE_IMPORT) {
      this.history.undo()
      this.history.clearRedo()
      this.reply(`Not imported: ${messageOf(error)}`)
    } else this.setDraftAside(`The imported landscape failed: ${messageOf(error)}`)
    return true
  }

  /** React unmounts a glTF's loader a moment after its import is withdrawn, so the loader can still report an error. */
  private isFromWithdrawnModel(error: unknown): boolean {
    const message = messageOf(error)
    const hasModel = ({ layers = [] }: LandscapeDescription) =>
      layers.some(({ plants }) =>
        plants?.some((plant) => 'src' in plant && plant.src && message.includes(sourceLabel(plant.src))),
      )
    return hasModel(this.previousImport ?? {}) && !hasModel(this.overlay.descriptionUnder(this.overlay.draft))
  }

  private setDraftAside(message: string): void {
    this.onBeforeReplace()
    this.commit('setting aside', { ...this.document, draft: EMPTY_DRAFT })
    this.announce(message)
  }
}
