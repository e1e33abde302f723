import { crc32 } from '../../core/crc32'

/** A save that takes longer than this to come back is being opened on purpose. */
const ROUND_TRIP_MILLISECONDS = 30_000

interface Save {
  key: string
  time: number
  /** Whether an `onEdit` listener took it. */
  isInListener: boolean
  isAutosave: boolean
}

const keyOf = (bytes: Uint8Array) => `${bytes.length}:${crc32(bytes)}`

/**
 * Tells an autosave that comes back as `edits`, a little out of date, from an older save that the app wants to return
 * to. The first must change nothing, and the second replaces all edits.
 */
export class RecentSaves {
  /** Those that have not come back, oldest first. */
  private saves: Save[] = []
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

  /** No save that is on its way may take away what the user draws meanwhile. */
  noteDrawing(): void {
    for (const save of this.saves) save.isAutosave = true
  }

  /** Takes a file that has come as `edits`, and returns whether it is an autosave. `isCurrent` if it has every edit. */
  receive(bytes: Uint8Array, isCurrent: boolean): boolean {
    const key = keyOf(bytes)
    const saves = this.recent()
    const at = saves.findIndex((save) => save.key === key)
    if (at < 0 || !(isCurrent || saves[at].isAutosave)) return false
    this.appHandsBack = true
    // Those that answered an edit may overtake each other. Any other that is older was not meant to come back.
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
