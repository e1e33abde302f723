import { Heightfield } from '../ground/Heightfield'
import type { AssetId, Assets, Plan, Planned } from '../plan/Plan'
import { uneditedWorld } from './anchors'
import type { ChannelKind } from './channels'
import type { EditIndex, Entry } from './EditIndex'
import { removalIndex, strokeIndex } from './recordIndexes'
import { SculptIndex } from './SculptIndex'

/** Returns the reason if the plan has no layer, plant or ground that such edits could change. */
export function missingTarget(kind: ChannelKind, target: string, { ground, layers, plants }: Plan): string | void {
  if (kind === 'ground') return ground.kind === 'surface' ? 'a surface cannot be sculpted' : undefined
  if (!(kind === 'layer' ? layers : plants).some(({ name }) => name === target))
    return `no ${kind === 'layer' ? 'layer' : 'plant'} is named "${target}"`
}

/** The edits of one kind to one target. Their index is brought up to date when a plan needs it. */
export class Channel {
  readonly entries: Entry[] = []
  private index: EditIndex | undefined
  /** The parts of the plan that the index depends on, as a string. The index is rebuilt when it changes. */
  private indexKey = ''
  private base: Planned | undefined
  /** The number of entries in the index. */
  private indexed = 0
  /** The indexed entry whose stroke has gained points since it was indexed, if there is one. */
  private extendedEntry: Entry | undefined
  private readonly problems = new Map<Entry, string>()

  constructor(
    private readonly kind: ChannelKind,
    private readonly target: string,
  ) {}

  add(entry: Entry): void {
    this.entries.push(entry)
  }

  /** Call when the latest entry's stroke has gained points. */
  extended(): void {
    if (this.indexed === this.entries.length) this.extendedEntry = this.entries.at(-1)
  }

  delete(entry: Entry): void {
    const at = this.entries.lastIndexOf(entry)
    if (at < this.indexed) {
      // Taking a stroke out may leave room for a later one that was refused.
      const mayFreeRoom = this.kind === 'ground' && this.problems.size > 0 && at < this.indexed - 1
      if (mayFreeRoom || !(this.problems.has(entry) || this.index?.delete(entry))) this.index = undefined
      this.indexed--
    }
    if (this.extendedEntry === entry) this.extendedEntry = undefined
    this.entries.splice(at, 1)
    this.problems.delete(entry)
  }

  pack(base: Planned, assets: Assets): AssetId | undefined {
    return missingTarget(this.kind, this.target, base.plan) ? undefined : this.indexFor(base).pack(assets)
  }

  /** Returns the reason if an entry has no effect. The channel's target must exist in the plan. */
  problemWith(entry: Entry, base: Planned): string | undefined {
    this.indexFor(base)
    return this.problems.get(entry)
  }

  indexFor(base: Planned): EditIndex {
    const indexKey = base === this.base ? this.indexKey : this.indexKeyOf(base.plan)
    this.base = base
    if (!this.index || indexKey !== this.indexKey) {
      this.index = this.createIndex(base)
      this.indexKey = indexKey
      this.indexed = 0
      this.extendedEntry = undefined
      this.problems.clear()
    }
    const { index, entries } = this
    // A user's height function may throw halfway through a stroke, so the index is unset until it is complete.
    this.index = undefined
    for (const entry of [...(this.extendedEntry ? [this.extendedEntry] : []), ...entries.slice(this.indexed)]) {
      const problem = index.add(entry)
      if (problem) this.problems.set(entry, problem)
    }
    this.indexed = entries.length
    this.extendedEntry = undefined
    return (this.index = index)
  }

  private indexKeyOf({ seed, ground, plants }: Plan): string {
    const surface = ground.kind === 'surface' && ground.asset
    if (this.kind === 'ground') return JSON.stringify([seed, ground])
    if (this.kind !== 'removed') return String(surface)
    const { population } = plants.find(({ name }) => name === this.target)!
    return JSON.stringify([seed, ground.kind === 'surface' ? surface : ground.bounds, population])
  }

  private createIndex(base: Planned): EditIndex {
    const { plan, assets } = base
    const { ground, seed } = plan
    if (this.kind === 'removed') return removalIndex(uneditedWorld(base).planting(this.target))
    if (ground.kind === 'surface') return strokeIndex(uneditedWorld(base).ground)
    return this.kind === 'ground' ? new SculptIndex(new Heightfield(ground, seed, assets, [])) : strokeIndex(undefined)
  }
}
