import { createStore } from 'zustand/vanilla'
import { nameLayers } from '../../core/description/names'
import type { TerrainInput } from '../TerrainAccess'
import { isEmptyDraft, rebase, staleChanges } from './Draft'
import { DraftStorage, type SavedDraft, type StorageItem } from './DraftStorage'
import { messageOf, type Editor } from './Editor'
import { isEmptyDocument } from './EditorDocument'
import { fingerprint } from './fingerprint'

/** Saving is throttled to this interval, since dragging a slider changes the document continuously. */
const SAVE_MILLISECONDS = 300

export interface AutosaveState {
  /** The saved documents with the same storage key, other than the one on screen. */
  others: SavedDraft[]
  /** Why the document on screen is not saved. */
  problem?: string
}

/** Two terrains count as the same if they have the same ground, the same names and the same URL of edits. */
function terrainFingerprint({ description, options }: TerrainInput): number {
  const { layers = [], clearings, edits, ...ground } = description
  const names = nameLayers(layers).map(({ name, plants }) => [name, plants.map((plant) => plant.name)])
  return fingerprint([
    ground,
    options.surface !== undefined,
    names,
    typeof edits === 'string' && !edits.startsWith('data:') && edits,
  ])
}

/** Saves an editor's document as it changes, and restores it on the terrain that it was made on. */
export class Autosave {
  readonly state = createStore<AutosaveState>(() => ({ others: [] }))
  private readonly storage: DraftStorage
  private props: TerrainInput | undefined
  private terrain: number | undefined
  private timer: ReturnType<typeof setTimeout> | undefined
  private isDirty = false
  /**
   * Until work has been restored, every change of the props triggers another search for it. A child that mounts late
   * changes the terrain's fingerprint.
   */
  private hasResumed = false
  private isRunning = false

  constructor(
    private readonly editor: Editor,
    name: string,
  ) {
    this.storage = new DraftStorage(name)
  }

  /** Returns a function that saves and stops. */
  start(): () => void {
    const { editor } = this
    this.isRunning = true
    editor.onBeforeReplace = () => this.setAside()
    const unsubscribe = editor.state.subscribe((now, last) => {
      if (now.draft !== last.draft || now.strokes !== last.strokes) this.saveSoon()
      if (now.props !== last.props) this.identifyTerrain()
    })
    const stopWaiting = editor.terrain.shown.subscribe(() => this.identifyTerrain())
    this.identifyTerrain()
    return () => {
      this.flush()
      this.isRunning = false
      editor.onBeforeReplace = () => {}
      unsubscribe()
      stopWaiting()
    }
  }

  /** Saves now if there is anything to save. Returns whether the page can be left with nothing lost. */
  flush(): boolean {
    const { editor, storage, terrain } = this
    const isEmpty = isEmptyDocument(editor.document)
    clearTimeout(this.timer)
    this.timer = undefined
    if (terrain === undefined) return isEmpty
    try {
      if (!this.isDirty) storage.repair()
      else if (isEmpty) storage.clear()
      else storage.save(editor.document, terrain)
      this.isDirty = false
      this.state.setState({ problem: undefined })
      return true
    } catch (error) {
      const cause = (error as Error).name === 'QuotaExceededError' ? 'full' : 'blocked'
      const problem = `The browser's storage is ${cause}, so a reload would lose this work. Export it under "files".`
      this.state.setState({ problem })
      return isEmpty
    }
  }

  /** Call as the page is left, so that a reload restores this tab's document and not another tab's. */
  leave(): void {
    if (this.flush()) this.editor.attempt('Not saved', () => this.storage.touch())
  }

  /** Call for each `storage` event, which tells of another tab's writes. */
  followOtherTab(event: StorageEvent): void {
    if (!this.storage.isAffectedBy(event)) return
    this.flush()
    this.listOthers()
  }

  /** Shows another saved document, as one undo step. The one that was on screen stays saved, and is offered in turn. */
  async restore(saved: SavedDraft): Promise<void> {
    const { editor, storage } = this
    const { draft, strokes } = saved.document!
    try {
      await editor.overlay.loadHeightmap(draft)
      let document = { draft: rebase(editor.overlay.sceneUnder(draft), draft), strokes }
      let item: StorageItem | undefined = saved
      const swap = () => {
        if (!this.flush()) throw new Error('the work on screen cannot be saved. Export it and discard it first.')
        const leaving = editor.document
        editor.load(document)
        ;[document, item, storage.current] = [leaving, storage.current, item]
        this.listOthers()
      }
      swap()
      editor.history.push({ action: 'restoring of other work', undo: swap, redo: swap })
    } catch (error) {
      editor.reply(`Not restored: ${messageOf(error)}`)
    }
  }

  /** Deletes another saved document, as one undo step. */
  delete(saved: SavedDraft): void {
    const run = (method: 'delete' | 'undelete') => () => {
      this.storage[method](saved)
      this.listOthers()
    }
    const step = { action: 'deletion of other work', undo: run('undelete'), redo: run('delete') }
    step.redo()
    this.editor.history.push(step)
    // The deletion may have made room for a save that failed.
    this.flush()
  }

  private listOthers(): void {
    this.state.setState({ others: this.storage.others() })
  }

  private saveSoon(): void {
    this.isDirty = true
    this.timer ??= setTimeout(() => this.flush(), SAVE_MILLISECONDS)
  }

  /** Saves the document and detaches it from its storage item, so that later changes do not overwrite it. */
  private setAside(): void {
    this.isDirty = true
    this.flush()
    this.storage.current = undefined
    this.listOthers()
  }

  private identifyTerrain(): void {
    const { editor } = this
    const { props } = editor.state.getState()
    // Restoring waits for the `edits` prop's file, which replaces all edits when it arrives.
    if (!props || editor.terrain.edits.isLoading || props === this.props) return
    this.props = props
    const terrain = terrainFingerprint(props)
    if (terrain === this.terrain) return
    this.terrain = terrain
    if (!isEmptyDocument(editor.document)) this.saveSoon()
    this.listOthers()
    const saved = this.state.getState().others.find((other) => {
      const draft = other.terrain === terrain && other.document?.draft
      return draft && staleChanges(editor.overlay.sceneUnder(draft), draft).length === 0
    })
    if (saved) void this.resume(saved)
  }

  /** Restores a document as the page starts, unless the user has begun another. */
  private async resume(saved: SavedDraft): Promise<void> {
    const { editor } = this
    const { draft, strokes } = saved.document!
    try {
      await editor.overlay.loadHeightmap(draft)
      if (!this.isRunning || this.hasResumed || !isEmptyDraft(editor.document.draft)) return
      this.hasResumed = true
      const joined = editor.localEdits.joinedWith(strokes)
      editor.load({ draft, strokes: joined }, true)
      editor.history.clear()
      // The item is not rewritten until something changes, since another tab may be showing it too.
      this.isDirty = joined.changes.length > strokes.changes.length
      this.storage.current = saved
      this.listOthers()
      editor.announce('Your unsaved work is back. Discard it under "work".')
    } catch (error) {
      editor.announce(`Your unsaved work was not restored: ${messageOf(error)}`)
    }
  }
}
