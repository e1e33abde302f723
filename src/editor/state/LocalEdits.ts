import { identityOf, type Edits } from '../../core/edits/Edits'
import { encodeEdits } from '../../core/edits/editsFile'
import type { Change, Edit } from '../../core/edits/editTypes'
import { memoize } from '../../core/memoize'

/** The edits made on this page. Those of the `edits` prop and those from `applyEdit` are not among them. */
export interface Strokes {
  changes: readonly Change[]
  /** True after an import, whose edits take the place of all the others. */
  replaces: boolean
}

export const NO_STROKES: Strokes = { changes: [], replaces: false }

/** Multiset difference: each of `others` removes one equal change. */
export function without(changes: readonly Change[], others: readonly Change[]): Change[] {
  const counts = new Map<string, number>()
  for (const identity of others.map(identityOf)) counts.set(identity, (counts.get(identity) ?? 0) + 1)
  return changes.filter((change) => {
    const identity = identityOf(change)
    const count = counts.get(identity) ?? 0
    counts.set(identity, count - 1)
    return count <= 0
  })
}

/** Tracks which of a terrain's edits were made on this page, and can replace those while the rest stay. */
export class LocalEdits {
  strokes = NO_STROKES
  /** The edits that are not local. They are kept here while imported edits replace them. */
  private hidden: Change[] | undefined
  /**
   * Restored edits that the app's own code may repeat at start-up. Repeats are dropped, or each reload would add a
   * copy.
   */
  private expected: Change[] = []

  private constructor(private readonly edits: Edits) {
    edits.onEdit((edit) => this.track(edit))
  }

  /** Returns the terrain's one instance. It is shared, since strokes must outlive a panel that is closed. */
  static readonly of = /* @__PURE__ */ memoize((edits: Edits) => new LocalEdits(edits))

  private track(edit: Edit): void {
    const { changes } = this.strokes
    const identity = identityOf(edit.type === 'undo' ? edit.edit : edit)
    const isEqual = (change: Change) => identityOf(change) === identity
    if (edit.type === 'undo') {
      const last = changes.findLastIndex(isEqual)
      if (last >= 0) this.strokes = { ...this.strokes, changes: changes.filter((_, index) => index !== last) }
    } else if (this.expected.some(isEqual)) {
      this.expected = without(this.expected, [edit])
      this.edits.applyEdit({ type: 'undo', edit })
    } else this.strokes = { ...this.strokes, changes: [...changes, edit] }
  }

  /** Returns the saved strokes, followed by those that were made since the page loaded. */
  joinedWith(saved: Strokes): Strokes {
    return { ...saved, changes: [...saved.changes, ...without(this.strokes.changes, saved.changes)] }
  }

  /** Call at the user's first input. From then on, an edit that equals a restored one is deliberate. */
  stopDroppingRepeats(): void {
    this.expected = []
  }

  /** Whether the terrain still has every one of the strokes. */
  areInForce(): boolean {
    return without(this.strokes.changes, this.edits.changes).length === 0
  }

  /** Call when something else has replaced all of the terrain's edits. */
  forget(): void {
    this.strokes = NO_STROKES
    this.hidden = undefined
    this.expected = []
  }

  /** Replaces the local edits. `isStarting` is true if they are being restored as the page loads. */
  set(next: Strokes, isStarting = false): void {
    if (next === this.strokes) return
    const others = this.hidden ?? without(this.edits.changes, this.strokes.changes)
    // The app may have saved some of them itself, and handed them back as `edits`.
    const changes = next.replaces ? next.changes : without(next.changes, others)
    this.edits.load(encodeEdits([...(next.replaces ? [] : others), ...changes]))
    this.hidden = next.replaces ? others : undefined
    this.expected = isStarting ? without(changes, this.strokes.changes) : []
    this.strokes = { ...next, changes }
  }
}
