import { createStore } from 'zustand/vanilla'
import { identityOf, type Edits } from '../../core/edits/Edits'
import type { Change, Edit } from '../../core/edits/editTypes'

export interface UndoStep {
  /** A noun that completes the label "undo the …". */
  action: string
  /** Each of these throws if it cannot be done, and must then have changed nothing. */
  undo(): void
  redo(): void
  /** Steps in a row that share this object, such as those of one drag of a slider, are undone together. */
  gesture?: object
  /** Set if the step is a stroke or another edit of the terrain. */
  change?: Change
}

/** One history for settings and strokes alike. */
export class UndoHistory {
  /** The steps that undo and redo would take next. */
  readonly state = createStore<{ undo?: UndoStep; redo?: UndoStep }>(() => ({}))
  private done: UndoStep[] = []
  private undone: UndoStep[] = []

  constructor(private readonly edits: Edits) {}

  /**
   * Records a step that has just been taken. A gesture keeps only its first step, since undoing that undoes them all.
   */
  push(step: UndoStep): void {
    if (!step.gesture || step.gesture !== this.done.at(-1)?.gesture) this.done.push(step)
    this.undone = []
    this.publish()
  }

  /** Records an edit of the terrain. The app can undo and redo these through the handle too, and the history follows. */
  trackEdit(edit: Edit): void {
    const identity = identityOf(edit.type === 'undo' ? edit.edit : edit)
    const isOfEdit = (step: UndoStep | undefined) => step?.change !== undefined && identityOf(step.change) === identity
    if (edit.type === 'undo') {
      const index = this.done.findLastIndex(isOfEdit)
      if (index >= 0) this.undone.push(...this.done.splice(index, 1))
    } else if (isOfEdit(this.undone.at(-1))) this.done.push(this.undone.pop()!)
    else {
      const action = edit.type === 'stroke' ? 'stroke' : "plant's edit"
      this.push({ action, change: edit, undo: () => this.edits.undo(edit), redo: () => this.edits.redo(edit) })
    }
    this.publish()
  }

  undo(): void {
    // A stroke that is still being drawn becomes the latest step.
    this.edits.endStroke()
    this.replay('undo')
  }

  redo(): void {
    this.replay('redo')
  }

  clearRedo(): void {
    this.undone = []
    this.publish()
  }

  clear(): void {
    this.done = []
    this.clearRedo()
  }

  private replay(direction: 'undo' | 'redo'): void {
    const [from, to] = direction === 'undo' ? [this.done, this.undone] : [this.undone, this.done]
    const step = from.at(-1)
    if (!step) return
    step[direction]()
    // If the step is an edit of the terrain, `trackEdit` has already moved it to the other stack.
    if (from.at(-1) === step) to.push(from.pop()!)
    this.publish()
  }

  private publish(): void {
    this.state.setState({ undo: this.done.at(-1), redo: this.undone.at(-1) })
  }
}
