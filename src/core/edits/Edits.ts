import { validate } from '../description/fields'
import { snapshot } from '../description/snapshot'
import type { Planned } from '../plan/Plan'
import { sameData } from '../sameData'
import { World } from '../World'
import { channelOf } from './channels'
import type { Entry } from './EditIndex'
import { EditLog } from './EditLog'
import { editSchema } from './editSchema'
import { decodeEdits, encodeEdits } from './editsFile'
import type { Change, Edit, StrokeEdit, UnappliedEdits } from './editTypes'
import { Listeners } from './Listeners'

/** Saving brings these fields up to date, so two copies of one change may differ in them. */
const ANCHOR_FIELDS = ['owner', 'at', 'density']

/** Returns a key that is equal for equal changes, even if sending them over a network reordered their fields. */
export function identityOf(change: Change): string {
  const fields = Object.keys(change).filter((field) => !ANCHOR_FIELDS.includes(field))
  return JSON.stringify(change, fields.sort())
}

function removeLatest(changes: Change[], change: Change): void {
  const identity = identityOf(change)
  const index = changes.findLastIndex((each) => identityOf(each) === identity)
  if (index >= 0) changes.splice(index, 1)
}

/** All editing state: the changes, the open strokes, undo and redo. It outlives the descriptions that it is applied to. */
export class Edits {
  private log = new EditLog()
  private done: Change[] = []
  private undone: Change[] = []
  /** The strokes that are still being drawn. The one that was extended most recently is last. */
  protected open: Entry[] = []
  private world: World | undefined
  /** The plan that `world` was made from. Any edit clears it, so that the world is made again. */
  private worldBase: Planned | undefined
  protected readonly editListeners = new Listeners<Edit>()
  private readonly changeListeners = new Listeners<void>()

  /** The changes that are in effect, oldest first. A stroke is included only once it has ended. */
  get changes(): Change[] {
    return this.finished().map(({ change }) => change)
  }

  get isEmpty(): boolean {
    return this.log.entries.length === this.open.length
  }

  /** The changes to the plant or layer that has this name now, even if it had another when they were made. */
  changesOf(kind: 'layer' | 'plant', name: string): Change[] {
    return this.finished()
      .filter(({ change, target }) => target.name === name && (channelOf(change)[0] === 'layer') === (kind === 'layer'))
      .map(({ change }) => change)
  }

  /**
   * Returns the world for a plan with the edits applied. It is made lazily, so that a batch of edits makes only one.
   * Chunks of edits that have not changed keep their asset ids.
   */
  worldOf(base: Planned): World {
    if (base !== this.worldBase) {
      const { plan, assets } = this.log.applyTo(base)
      if (!sameData(plan, this.world?.plan)) this.world = new World(plan, assets)
      this.worldBase = base
    }
    return this.world!
  }

  /** Returns the log, after matching each entry to its plant or layer in this plan. */
  logFor(base: Planned): Pick<EditLog, 'paintedDensity' | 'sculptProblem'> {
    this.log.bind(base)
    return this.log
  }

  unapplied(base: Planned): UnappliedEdits[] {
    return this.log.unapplied(base)
  }

  /**
   * Replaces all edits with those of a file, or with none, and clears undo and redo. Open strokes continue on top of
   * the new edits. If the file is bad, it throws and nothing changes.
   */
  load(bytes: Uint8Array | undefined): void {
    const changes = bytes ? decodeEdits(bytes) : []
    this.log = new EditLog()
    this.done = []
    this.undone = []
    for (const change of changes) this.log.add(change)
    for (const entry of this.open) this.log.putOnTop(entry).channel = undefined
    this.changed()
  }

  /** With a plan, the file records which of its plants and layers the edits belong to. */
  save(base?: Planned): Uint8Array {
    if (base) this.log.bind(base)
    return encodeEdits(
      this.finished().map(({ change, anchor, target }) => ({
        ...change,
        ...anchor,
        owner: target.owner ?? change.owner,
      })),
    )
  }

  onEdit(listener: (edit: Edit) => void): () => void {
    return this.editListeners.add(listener)
  }

  /** The listener is called for every change, including each point of an open stroke and each `applyEdit`. */
  onChange(listener: () => void): () => void {
    return this.changeListeners.add(listener)
  }

  /** Applies a local change, adds it to the undo history and reports it to `onEdit`. */
  commit(change: Change): void {
    this.underOpenStrokes(change, () => this.log.add(change))
    this.undone = []
    this.done.push(change)
    this.changed(change)
  }

  isOpen(stroke: StrokeEdit): boolean {
    return this.open.some(({ change }) => change === stroke)
  }

  /** Shows a stroke that is being drawn, as far as its path has got. */
  draw(stroke: StrokeEdit): void {
    const entry = this.open.find(({ change }) => change === stroke)
    if (!entry) this.open.push(this.log.add(stroke))
    else if (entry === this.open.at(-1)) entry.channel?.extended()
    else {
      this.close(entry)
      this.open.push(this.log.putOnTop(entry))
    }
    this.changed()
  }

  /** Ends a stroke: by default, the one that was drawn on last. */
  endStroke(stroke = this.open.at(-1)?.change): void {
    const entry = this.open.find(({ change }) => change === stroke)
    if (entry) this.changed(this.finish(entry))
  }

  cancelStroke(stroke = this.open.at(-1)?.change): void {
    const entry = this.open.find(({ change }) => change === stroke)
    if (entry) this.close(entry)
    this.changed()
  }

  canUndo(): boolean {
    return this.done.length > 0 || this.open.length > 0
  }

  canRedo(): boolean {
    return this.undone.length > 0 && this.open.length === 0
  }

  /** Undoes the latest change, or the given one. The editor passes a change, since its history survives a `load`. */
  undo(change?: Change): void {
    // An open stroke is queued for the listeners but delivered after the undo, so that no edit of theirs comes between.
    const entry = this.open.at(-1)
    if (entry) this.report(this.finish(entry))
    change ??= this.done.at(-1)
    if (!change) return
    removeLatest(this.done, change)
    // Other clients find the edit by its contents. Using the same search here picks the same one among equal edits.
    this.revert(change)
    this.undone.push(change)
    this.changed({ type: 'undo', edit: change })
  }

  /** Redoes the change that was undone last, or the given one. */
  redo(change = this.canRedo() ? this.undone.at(-1) : undefined): void {
    if (!change) return
    removeLatest(this.undone, change)
    this.underOpenStrokes(change, () => this.log.add(change))
    this.done.push(change)
    this.changed(change)
  }

  applyEdit(edit: Edit): void {
    validate(editSchema, edit, "applyEdit's edit")
    if (edit.type === 'undo') this.revert(edit.edit)
    else this.underOpenStrokes(edit, () => this.log.add(snapshot(edit)))
    this.changed()
  }

  private finished(): Entry[] {
    return this.log.entries.filter((entry) => !this.open.includes(entry))
  }

  /** Makes an open stroke the latest change, and returns it. */
  private finish(entry: Entry): StrokeEdit {
    // Other clients apply edits in the order in which they are reported. To match them, the stroke moves above every
    // edit that has been reported, and below the strokes that are still open.
    if (this.open.length === 1 && entry === this.log.entries.at(-1)) this.open = []
    else {
      this.close(entry)
      this.underOpenStrokes(entry.change, () => this.log.putOnTop(entry))
    }
    const ended = entry.change as StrokeEdit
    if (ended.pressures?.every((pressure) => pressure === 1)) delete ended.pressures
    this.undone = []
    this.done.push(ended)
    return ended
  }

  private revert(change: Change): void {
    // Saving replaces a surveyed plant's version 1 id, so the edit may be here under either.
    const identities = [change, this.log.anchored(change)].map(identityOf)
    const entry = this.log.entries.findLast(
      (each) => !this.open.includes(each) && identities.includes(identityOf(each.change)),
    )
    if (entry) this.underOpenStrokes(change, () => this.log.delete(entry))
  }

  /** Takes an open stroke out of the log. */
  private close(entry: Entry): void {
    this.underOpenStrokes(entry.change, () => (this.open = this.open.filter((each) => each !== entry)))
  }

  /** Makes a change underneath the open strokes of the same kind, since those will be reported after it. */
  private underOpenStrokes(change: Change, make: () => unknown): void {
    const isAffected = (entry: Entry) => channelOf(entry.change)[0] === channelOf(change)[0]
    for (const entry of this.open.filter(isAffected).reverse()) this.log.delete(entry)
    make()
    for (const entry of this.open.filter(isAffected)) this.log.putOnTop(entry)
  }

  private report(edit: Edit): void {
    this.editListeners.enqueue(() => snapshot(edit))
  }

  /** Notifies all listeners, and then rethrows any errors that they threw. */
  private changed(edit?: Edit): void {
    this.worldBase = undefined
    if (edit) this.report(edit)
    this.changeListeners.enqueue(() => {})
    const errors = [...this.changeListeners.flush(), ...this.editListeners.flush()]
    if (errors.length > 1)
      throw new AggregateError(errors, `Sward: several onEdit listeners threw: ${errors.join('; ')}`)
    if (errors.length > 0) throw errors[0]
  }
}
