import type { Planned } from '../plan/Plan'
import { countMisses, missingAnchor } from './anchors'
import { Channel, missingTarget } from './Channel'
import { channelKey, channelOf } from './channels'
import type { Entry } from './EditIndex'
import type { Change, StrokeEdit, UnappliedEdits } from './editTypes'
import { Target } from './Target'

/** The changes that are in force, in the order in which they were made. */
export class EditLog {
  readonly entries: Entry[] = []
  private readonly channels = new Map<string, Channel>()
  /** Shared by the entries that were added since the plan last changed. */
  private readonly newTargets = new Map<string, Target>()
  /** The plan that was used to assign entries to channels. The first `boundCount` entries have been assigned. */
  private base: Planned | undefined
  private boundCount = 0
  private serial = 0

  add(change: Change): Entry {
    const [kind, name] = channelOf(change)
    const key = JSON.stringify([kind === 'layer', name, change.owner])
    if (!this.newTargets.has(key))
      this.newTargets.set(key, new Target(kind === 'layer' ? 'layer' : 'plant', name, change.owner))
    return this.putOnTop({ change, target: this.newTargets.get(key)!, serial: 0 })
  }

  /** Appends a new entry, or one that was deleted earlier. */
  putOnTop(entry: Entry): Entry {
    entry.serial = ++this.serial
    this.entries.push(entry)
    return entry
  }

  delete(entry: Entry): void {
    const at = this.entries.lastIndexOf(entry)
    this.entries.splice(at, 1)
    if (at >= this.boundCount) return
    this.boundCount--
    entry.channel?.delete(entry)
    entry.channel = undefined
  }

  /**
   * Matches each entry to its plant or layer in a plan. This is not done in `add`, since edits may arrive before a
   * plan.
   */
  bind(base: Planned): void {
    if (base !== this.base) this.follow(base)
    for (; this.boundCount < this.entries.length; this.boundCount++) {
      const entry = this.entries[this.boundCount]
      entry.target.follow(base.layers)
      this.anchor(entry, base)
      entry.channel = this.channelFor(entry)
      entry.channel?.add(entry)
    }
  }

  applyTo(base: Planned): Planned {
    this.bind(base)
    const assets = new Map(base.assets)
    const roots = [...this.channels].flatMap(([key, channel]) => {
      const root = channel.pack(base, assets)
      return root === undefined ? [] : [[key, root] as const]
    })
    if (roots.length === 0) return base
    const plants = base.plan.plants.map((plant) => {
      const { name, population } = plant
      const density = population.technique === 'points' && population.count > 0 && this.paintedDensity(name)
      return density && density !== plant.density ? { ...plant, density } : plant
    })
    const hasNewDensity = plants.some((plant, index) => plant !== base.plan.plants[index])
    return {
      ...base,
      assets,
      plan: { ...base.plan, ...(hasNewDensity && { plants }), edits: Object.fromEntries(roots) },
    }
  }

  /** Returns the density of plants painted among surveyed points. The first such stroke decides it for all of them. */
  paintedDensity(name: string): number | undefined {
    for (const { change, anchor } of this.channels.get(channelKey('density', name))?.entries ?? []) {
      const density = (change as StrokeEdit).density ?? anchor?.density
      if (density) return density
    }
  }

  /** Returns the change with the anchor that saving would add under the latest plan. */
  anchored(change: Change): Change {
    return { ...change, ...(this.base && missingAnchor(change, channelOf(change)[1], this.base)) }
  }

  /** Returns the reason if sculpting the stroke's path from the point `first` on would exceed a limit. */
  sculptProblem(stroke: StrokeEdit, first: number, base: Planned): string | void {
    this.bind(base)
    return this.channelNamed('ground', '').indexFor(base).problemWith?.(stroke, first)
  }

  unapplied(base: Planned): UnappliedEdits[] {
    this.bind(base)
    const found = new Map<string, UnappliedEdits>()
    for (const entry of this.entries) {
      const [kind, writtenName] = channelOf(entry.change)
      const name = entry.target.name ?? writtenName
      const reason =
        missingTarget(kind, name, base.plan) ||
        (entry.channel
          ? entry.channel.problemWith(entry, base)
          : `the ${kind === 'layer' ? 'layer' : 'plant'} that had the name "${name}" is gone, or cannot be told from another that has no name of its own`)
      if (!reason) continue
      const key = `${name}:${reason}`
      if (!found.has(key)) found.set(key, { target: name || 'ground', count: 0, reason })
      found.get(key)!.count++
    }
    return [...found.values()]
  }

  private follow(base: Planned): void {
    const before = this.base
    if (before) this.newTargets.clear()
    this.base = base
    const targets = new Set(this.entries.map(({ target }) => target))
    const corrected = new Set([...targets].filter((target) => target.follow(base.layers)))
    if (before && before.plan.seed !== base.plan.seed) {
      // Version 1 removals do not record their seed, so the first seed that they met was a guess. They are anchored
      // again if the new seed clearly fits them better.
      const guessed = this.entries.filter(({ anchor }) => anchor?.at)
      if (2 * countMisses(guessed, base) + 1 < countMisses(guessed, before))
        for (const { target } of guessed) corrected.add(target)
    }
    let haveMoved = corrected.size > 0
    for (const entry of this.entries.slice(0, this.boundCount)) {
      if (corrected.has(entry.target)) entry.anchor = undefined
      this.anchor(entry, base)
      haveMoved ||= entry.channel !== this.channelFor(entry)
    }
    if (!haveMoved) return
    // Keep the ground's channel: it depends on no name, and sculpting it again would be slow.
    const ground = this.channelNamed('ground', '')
    this.channels.clear()
    this.channels.set(channelKey('ground', ''), ground)
    for (const entry of this.entries.slice(0, this.boundCount)) {
      if (entry.channel === ground) continue
      entry.channel = this.channelFor(entry)
      entry.channel?.add(entry)
    }
  }

  private anchor(entry: Entry, base: Planned): void {
    const { change, target } = entry
    if (target.name && channelOf(change)[0] !== 'layer') entry.anchor ??= missingAnchor(change, target.name, base)
  }

  private channelFor({ change, target }: Entry): Channel | undefined {
    return target.name === undefined ? undefined : this.channelNamed(channelOf(change)[0], target.name)
  }

  private channelNamed(...[kind, name]: ReturnType<typeof channelOf>): Channel {
    const key = channelKey(kind, name)
    if (!this.channels.has(key)) this.channels.set(key, new Channel(kind, name))
    return this.channels.get(key)!
  }
}
