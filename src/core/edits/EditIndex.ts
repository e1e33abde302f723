import type { AssetId, Assets } from '../plan/Plan'
import type { Anchor } from './anchors'
import type { Channel } from './Channel'
import type { Change, StrokeEdit } from './editTypes'
import type { Target } from './Target'

export interface Entry {
  /** As it was made or received. The path of a stroke grows while it is drawn. */
  change: Change
  target: Target
  /** For a change that came without one, as those of version 1 files do: taken from the first plan that it met. */
  anchor?: Anchor
  /** Nothing while its target is gone. */
  channel?: Channel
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
  /** Why it would refuse the stroke's path from the point `first` on, if so. */
  problemWith?(stroke: StrokeEdit, first: number): string | void
}
