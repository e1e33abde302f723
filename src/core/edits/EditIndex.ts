import type { AssetId, Assets } from '../plan/Plan'
import type { Anchor } from './anchors'
import type { Channel } from './Channel'
import type { Change, StrokeEdit } from './editTypes'
import type { Target } from './Target'

/** One change in the edit log. */
export interface Entry {
  /** The change as it was made or received. The path of a stroke grows while it is drawn. */
  change: Change
  target: Target
  /**
   * Set if the change came without an anchor, as in version 1 files. It is computed from the first plan that has the
   * plant.
   */
  anchor?: Anchor
  /** Undefined while its target is gone. */
  channel?: Channel
  /** Higher for later entries. */
  serial: number
}

/** A spatial index of one channel's edits, computed for one ground. */
export interface EditIndex {
  /** Adds the latest entry, or the points that it has gained since the last call. Returns the reason if it cannot. */
  add(entry: Entry): string | void
  /** Removes an entry. Returns false if it cannot, and the index must be rebuilt. */
  delete(entry: Entry): boolean
  /** Adds the index to the assets, and returns the id of its root chunk. Returns undefined if it is empty. */
  pack(assets: Assets): AssetId | undefined
  /** Returns the reason if `add` would refuse the stroke's path from the point `first` on. */
  problemWith?(stroke: StrokeEdit, first: number): string | void
}
