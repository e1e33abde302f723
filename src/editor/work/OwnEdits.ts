import { identityOf, type Edits } from '../../core/edits/Edits'
import { encodeEdits } from '../../core/edits/editsFile'
import type { Change, Edit } from '../../core/edits/editTypes'

/** Edits made on this page, as against those of the `edits` prop and those that are replayed. */
export interface Strokes {
  changes: readonly Change[]
  /** Whether they came from a file, and so stand in for the others. */
  replaces: boolean
}

export const NO_STROKES: Strokes = { changes: [], replaces: false }

/** Each of `others` takes one equal change away. */
function without(changes: readonly Change[], others: readonly Change[]): Change[] {
  const counts = new Map<string, number>()
  for (const identity of others.map(identityOf)) counts.set(identity, (counts.get(identity) ?? 0) + 1)
  return changes.filter((change) => {
    const identity = identityOf(change)
    const count = counts.get(identity) ?? 0
    counts.set(identity, count - 1)
    return count <= 0
  })
}

const followers = new WeakMap<Edits, OwnEdits>()

/** Follows the user's own edits, and swaps them for others without touching the rest. */
export class OwnEdits {
  strokes = NO_STROKES
  /** What an imported file hides. */
  private covered: Change[] | undefined
  /** An app that paints as it starts will make these again, and they must not pile up with each reload. */
  private expected: Change[] = []

  private constructor(private readonly edits: Edits) {
    edits.onEdit((edit) => this.note(edit))
  }

  /** One for each terrain, since the strokes outlast a panel that is closed and opened again. */
  static of(edits: Edits): OwnEdits {
    if (!followers.has(edits)) followers.set(edits, new OwnEdits(edits))
    return followers.get(edits)!
  }

  private note(edit: Edit): void {
    const { changes } = this.strokes
    const identity = identityOf(edit.type === 'undo' ? edit.edit : edit)
    const isEqual = (change: Change) => identityOf(change) === identity
    if (edit.type === 'undo') {
      const last = changes.findLastIndex(isEqual)
      this.strokes = { ...this.strokes, changes: changes.filter((_, index) => index !== last) }
    } else if (this.expected.some(isEqual)) {
      this.expected = without(this.expected, [edit])
      this.edits.applyEdit({ type: 'undo', edit })
    } else this.strokes = { ...this.strokes, changes: [...changes, edit] }
  }

  /** Saved strokes, and on top of them those made since the page loaded. */
  joinedWith(saved: Strokes): Strokes {
    return { ...saved, changes: [...saved.changes, ...without(this.strokes.changes, saved.changes)] }
  }

  /** From the user's first touch on, an equal edit is meant. */
  expectNothing(): void {
    this.expected = []
  }

  areInForce(): boolean {
    return without(this.strokes.changes, this.edits.changes).length === 0
  }

  /** For when something else has replaced all of the terrain's edits. */
  forget(): void {
    this.strokes = NO_STROKES
    this.covered = undefined
    this.expected = []
  }

  set(next: Strokes, isStarting = false): void {
    if (next === this.strokes) return
    const others = this.covered ?? without(this.edits.changes, this.strokes.changes)
    // The app may have saved some of them itself, and handed them back as `edits`.
    const changes = next.replaces ? next.changes : without(next.changes, others)
    this.edits.load(encodeEdits([...(next.replaces ? [] : others), ...changes]))
    this.covered = next.replaces ? others : undefined
    this.expected = isStarting ? without(changes, this.strokes.changes) : []
    this.strokes = { ...next, changes }
  }
}
