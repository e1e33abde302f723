import { Channel, type Planned } from './Channel'
import { channelKey, channelOf } from './channels'
import type { Entry } from './EditIndex'
import type { Change, UnappliedEdits } from './editTypes'

/** The changes that are in force, in the order in which they were made. */
export class EditLog {
  readonly entries: Entry[] = []
  private readonly channels = new Map<string, Channel>()
  private serial = 0

  add(change: Change): Entry {
    const entry = { change, serial: ++this.serial }
    this.entries.push(entry)
    this.channelFor(change).add(entry)
    return entry
  }

  delete(entry: Entry): void {
    this.entries.splice(this.entries.lastIndexOf(entry), 1)
    this.channelFor(entry.change).delete(entry)
  }

  /** The entry, which is the latest, has gained points. */
  extended(entry: Entry): void {
    this.channelFor(entry.change).extended()
  }

  applyTo(base: Planned): Planned {
    const assets = new Map(base.assets)
    const roots = [...this.channels].flatMap(([key, channel]) => {
      const root = channel.freeze(base, assets)
      return root === undefined ? [] : [[key, root] as const]
    })
    return roots.length > 0 ? { plan: { ...base.plan, edits: Object.fromEntries(roots) }, assets } : base
  }

  unapplied(base: Planned): UnappliedEdits[] {
    return [...this.channels.values()].flatMap((channel) => channel.unapplied(base))
  }

  private channelFor(change: Change): Channel {
    const [kind, target] = channelOf(change)
    const key = channelKey(kind, target)
    if (!this.channels.has(key)) this.channels.set(key, new Channel(kind, target))
    return this.channels.get(key)!
  }
}
