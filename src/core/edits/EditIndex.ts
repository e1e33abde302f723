import type { AssetId, Assets } from '../plan/Plan'
import type { Change } from './editTypes'

export interface Entry {
  /** The path of a stroke grows while it is drawn. */
  change: Change
  /** Higher for later entries. */
  serial: number
}

/** One channel's edits, worked out for one ground. */
export interface EditIndex {
  /** Takes in the latest entry, or what it has gained since the last call. Returns why it cannot, if so. */
  add(entry: Entry): string | void
  /** Takes an entry out again. False if the index must be made afresh instead. */
  delete(entry: Entry): boolean
  freeze(assets: Assets): AssetId | undefined
}
