import { validate } from '../description/fields'
import { snapshot } from '../description/snapshot'
import { sameData } from '../sameData'
import { World } from '../World'
import type { Planned } from './Channel'
import type { Entry } from './EditIndex'
import { EditLog } from './EditLog'
import { editSchema } from './editSchema'
import { decodeEdits, encodeEdits } from './editsFile'
import type { Change, Edit, StrokeEdit, UnappliedEdits } from './editTypes'

/** Equal for equal changes, whatever a transport did to the order of their fields. */
export function identityOf(change: Change): string {
  return JSON.stringify(change, Object.keys(change).sort())
}

function removeLatest(changes: Change[], change: Change): void {
  const identity = identityOf(change)
  const index = changes.findLastIndex((each) => identityOf(each) === identity)
  if (index >= 0) changes.splice(index, 1)
}

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** All editing state: the changes, the open stroke, undo and redo. It knows no description, so it outlives them. */
export class Edits {
  private log = new EditLog()
  private done: Change[] = []
  private undone: Change[] = []
  private open: Entry | undefined
  private world: World | undefined
  /** What `world` was made from, until the edits change. */
  private worldBase: Planned | undefined
  private readonly editListeners = new Set<(edit: Edit) => void>()
  private readonly changeListeners = new Set<() => void>()

  /** Those in force, oldest first. */
  get changes(): Change[] {
    return this.log.entries.map(({ change }) => change)
  }

  get isEmpty(): boolean {
    return this.log.entries.length === 0
  }

  /**
   * The world of what `makePlan` gave, with the edits. It is made when it is asked for, so that a run of edits makes no
   * worlds. Chunks that have not changed keep their asset ids.
   */
  worldOf(base: Planned): World {
    if (base !== this.worldBase) {
      const { plan, assets } = this.log.applyTo(base)
      if (!sameData(plan, this.world?.plan)) this.world = new World(plan, assets)
      this.worldBase = base
    }
    return this.world!
  }

  unapplied(base: Planned): UnappliedEdits[] {
    return this.log.unapplied(base)
  }

  /** Replaces every edit by those of a file, or by none, and forgets undo and redo. A bad file changes nothing. */
  load(bytes: Uint8Array | undefined): void {
    const changes = bytes ? decodeEdits(bytes) : []
    this.log = new EditLog()
    this.done = []
    this.undone = []
    this.open = undefined
    for (const change of changes) this.log.add(change)
    this.changed()
  }

  save(): Uint8Array {
    return encodeEdits(this.changes)
  }

  onEdit(listener: (edit: Edit) => void): () => void {
    return listen(this.editListeners, listener)
  }

  /** Called for every change, for part of a stroke and for a replayed edit too. */
  onChange(listener: () => void): () => void {
    return listen(this.changeListeners, listener)
  }

  /** Makes a change of the user's own. */
  commit(change: Change): void {
    this.endStroke()
    this.undone = []
    this.log.add(change)
    this.done.push(change)
    this.changed(change)
  }

  isOpen(stroke: StrokeEdit): boolean {
    return this.open?.change === stroke
  }

  /** Shows a stroke that is being drawn, as far as its path has got. */
  draw(stroke: StrokeEdit): void {
    if (this.isOpen(stroke)) this.log.extended(this.open!)
    else {
      this.endStroke()
      this.open = this.log.add(stroke)
    }
    this.changed()
  }

  endStroke(): void {
    const { open } = this
    if (!open) return
    this.open = undefined
    const stroke = open.change as StrokeEdit
    if (stroke.pressures?.every((pressure) => pressure === 1)) delete stroke.pressures
    this.undone = []
    this.done.push(stroke)
    this.changed(stroke)
  }

  cancelStroke(): void {
    if (this.open) this.log.delete(this.open)
    this.open = undefined
    this.changed()
  }

  canUndo(): boolean {
    return this.done.length > 0 || this.open !== undefined
  }

  canRedo(): boolean {
    return this.undone.length > 0 && !this.open
  }

  /** Undoes the latest change, or the given one: the editor's history reaches back past a `load`, and this one does not. */
  undo(change?: Change): void {
    this.endStroke()
    change ??= this.done.at(-1)
    if (!change) return
    removeLatest(this.done, change)
    // Others can only name an edit by its contents, so the same rule must choose among equal ones here.
    this.takeBack(change)
    this.undone.push(change)
    this.changed({ type: 'undo', edit: change })
  }

  /** Redoes the change that was undone last, or the given one. */
  redo(change?: Change): void {
    this.endStroke()
    change ??= this.undone.at(-1)
    if (!change) return
    removeLatest(this.undone, change)
    this.log.add(change)
    this.done.push(change)
    this.changed(change)
  }

  applyEdit(edit: Edit): void {
    validate(editSchema, edit, "applyEdit's edit")
    // The open stroke will be reported after this edit, so it must lie over it.
    const { open, log } = this
    if (open) log.delete(open)
    if (edit.type === 'undo') this.takeBack(edit.edit)
    else log.add(snapshot(edit))
    if (open) this.open = log.add(open.change)
    this.changed()
  }

  private takeBack(change: Change): void {
    const identity = identityOf(change)
    const entry = this.log.entries.findLast((each) => identityOf(each.change) === identity)
    if (entry) this.log.delete(entry)
  }

  private changed(edit?: Edit): void {
    this.worldBase = undefined
    for (const listener of [...this.changeListeners]) listener()
    if (edit) for (const listener of [...this.editListeners]) listener(snapshot(edit))
  }
}
