import { createStore } from 'zustand/vanilla'
import { nameLayers } from '../../core/description/names'
import type { TerrainInput } from '../../engine/input/TerrainInput'
import { isEmptyDraft, overtaken } from './Draft'
import { messageOf, type Editor } from './Editor'
import { Shelf, type Shelved } from './Shelf'
import { stampOf } from './stamp'
import { insist } from './steps'
import { isEmptyWork } from './Work'

/** A drag of a slider is saved this often at most. */
const SAVE_MILLISECONDS = 300

export interface KeeperState {
  /** Work under the same key that is not on screen. */
  others: Shelved[]
  /** Why the work on screen is not saved. */
  problem?: string
}

/** A terrain is known by its ground and its names. */
function terrainOf({ description, options }: TerrainInput): number {
  const { layers = [], clearings, edits, ...ground } = description
  const names = nameLayers(layers).map(({ name, plants }) => [name, plants.map((plant) => plant.name)])
  return stampOf([
    ground,
    options.surface !== undefined,
    names,
    typeof edits === 'string' && !edits.startsWith('data:') && edits,
  ])
}

/** Saves an editor's work as it changes, and brings it back on the terrain that it was made on. */
export class Keeper {
  readonly state = createStore<KeeperState>(() => ({ others: [] }))
  private readonly shelf: Shelf
  private given: TerrainInput | undefined
  private terrain: number | undefined
  private timer: ReturnType<typeof setTimeout> | undefined
  private isDue = false
  /** Until work is restored, a child that mounts late may yet make this the terrain of some saved work. */
  private isStarting = true
  private isRunning = false

  constructor(
    private readonly editor: Editor,
    key: string,
  ) {
    this.shelf = new Shelf(key)
  }

  /** Returns a function that saves and stops. */
  start(): () => void {
    const { editor } = this
    this.isRunning = true
    editor.onSetAside = () => this.putAway()
    const unsubscribe = editor.state.subscribe((now, last) => {
      if (now.draft !== last.draft || now.strokes !== last.strokes) this.saveSoon()
      if (now.given !== last.given) this.meetTerrain()
    })
    const stopWaiting = editor.engine.shown.subscribe(() => this.meetTerrain())
    this.meetTerrain()
    return () => {
      this.flush()
      this.isRunning = false
      editor.onSetAside = () => {}
      unsubscribe()
      stopWaiting()
    }
  }

  /** Saves now, if a save is due. Returns whether the work is safe. */
  flush(): boolean {
    const { editor, shelf, terrain } = this
    clearTimeout(this.timer)
    this.timer = undefined
    if (this.isDue && terrain !== undefined) {
      try {
        if (isEmptyWork(editor.work)) shelf.clear()
        else shelf.save(editor.work, terrain)
        this.isDue = false
        this.state.setState({ problem: undefined })
      } catch (error) {
        const cause = (error as Error).name === 'QuotaExceededError' ? 'full' : 'blocked'
        this.state.setState({
          problem: `The browser's storage is ${cause}, so a reload would lose this work. Export it.`,
        })
      }
    }
    return !this.isDue || isEmptyWork(editor.work)
  }

  /** Puts other work on screen, and keeps what was there in its place. */
  async restore(shelved: Shelved): Promise<void> {
    const { editor } = this
    const { draft, strokes } = shelved.work!
    try {
      await editor.loadGround(draft)
      if (!this.flush()) throw new Error('the work on screen cannot be saved. Export it and discard it first.')
      editor.put({ draft: insist(draft, editor.sceneUnder(draft)), strokes })
      this.shelf.adopt(shelved)
      this.list()
    } catch (error) {
      editor.say(`Not restored: ${messageOf(error)}`)
    }
  }

  discard(shelved: Shelved): void {
    this.shelf.discard(shelved)
    this.list()
  }

  private list(): void {
    this.state.setState({ others: this.shelf.others() })
  }

  private saveSoon(): void {
    this.isDue = true
    this.timer ??= setTimeout(() => this.flush(), SAVE_MILLISECONDS)
  }

  private putAway(): void {
    this.isDue = true
    this.flush()
    this.shelf.adopt(undefined)
    this.list()
  }

  private meetTerrain(): void {
    const { editor } = this
    const { given } = editor.state.getState()
    // A file of edits that arrived later would wipe the strokes out.
    if (!given || editor.engine.live.edits.isLoading) return
    if (given === this.given) return
    this.given = given
    const terrain = terrainOf(given)
    if (terrain === this.terrain) return
    this.terrain = terrain
    if (!isEmptyWork(editor.work)) this.saveSoon()
    this.list()
    const saved = this.state.getState().others.find((other) => {
      const draft = other.terrain === terrain && other.work?.draft
      return draft && overtaken(editor.sceneUnder(draft), draft).length === 0
    })
    if (saved) void this.resume(saved)
  }

  private async resume(saved: Shelved): Promise<void> {
    const { editor } = this
    const { draft, strokes } = saved.work!
    try {
      await editor.loadGround(draft)
      if (!this.isRunning || !this.isStarting || !isEmptyDraft(editor.work.draft)) return
      this.isStarting = false
      editor.put({ draft, strokes: editor.own.joinedWith(strokes) }, undefined, true)
      this.shelf.adopt(saved)
      this.list()
      editor.announce('Your unsaved work is back. Discard it under "work".')
    } catch (error) {
      editor.announce(`Your unsaved work was not restored: ${messageOf(error)}`)
    }
  }
}
