import { crc32 } from '../../core/crc32'

/** A save that comes back as `edits` later than this is taken as a deliberate return to it, not as an autosave. */
const ROUND_TRIP_MILLISECONDS = 30_000

interface Save {
  key: string
  time: number
  /** Whether it was saved from inside an `onEdit` listener. */
  isInListener: boolean
  isAutosave: boolean
}

const keyOf = (bytes: Uint8Array) => `${bytes.length}:${crc32(bytes)}`

/**
 * Tells an autosave that comes back as `edits`, a little out of date, from an older save that the app wants to return
 * to. The first must change nothing, and the second replaces all edits.
 */
export class RecentSaves {
  /** The saves that have not come back as `edits`, oldest first. */
  private saves: Save[] = []
  /** Whether the app has ever passed a save back as `edits`. From then on, every save counts as an autosave. */
  private appHandsBack = false

  /** Whether an autosave may be on its way back. */
  get isAutosaveDue(): boolean {
    return this.recent().some(({ isAutosave }) => isAutosave)
  }

  add(bytes: Uint8Array, isInListener: boolean): void {
    const isAutosave = isInListener || this.appHandsBack
    const save = { key: keyOf(bytes), time: performance.now(), isInListener, isAutosave }
    this.saves = [...this.recent(), save]
  }

  /** Marks every outstanding save as an autosave, so that none can erase the stroke that the user is drawing. */
  noteDrawing(): void {
    for (const save of this.saves) save.isAutosave = true
  }

  /** Returns whether a file that has arrived as `edits` is an autosave. `isCurrent` is true if it holds every edit. */
  receive(bytes: Uint8Array, isCurrent: boolean): boolean {
    const key = keyOf(bytes)
    const saves = this.recent()
    const at = saves.findIndex((save) => save.key === key)
    if (at < 0 || !(isCurrent || saves[at].isAutosave)) return false
    this.appHandsBack = true
    // Saves made in `onEdit` may come back out of order, so they are kept. Other older saves are not expected any more.
    this.saves = saves.filter((save, index) => save.key !== key && (index > at || save.isInListener))
    return true
  }

  clear(): void {
    this.saves = []
  }

  private recent(): Save[] {
    return this.saves.filter(({ time }) => performance.now() - time < ROUND_TRIP_MILLISECONDS)
  }
}
