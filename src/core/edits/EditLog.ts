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
  /** The plan by which entries were put into channels, and how many of them have been. */
  private base: Planned | undefined
  private filed = 0
  private serial = 0

  add(change: Change): Entry {
    const [kind, name] = channelOf(change)
    const key = JSON.stringify([kind === 'layer', name, change.owner])
    if (!this.newTargets.has(key))
      this.newTargets.set(key, new Target(kind === 'layer' ? 'layer' : 'plant', name, change.owner))
    return this.putOnTop({ change, target: this.newTargets.get(key)!, serial: 0 })
  }

  /** Adds an entry that is not in the log, or no longer. */
  putOnTop(entry: Entry): Entry {
    entry.serial = ++this.serial
    this.entries.push(entry)
    return entry
  }

  delete(entry: Entry): void {
    const at = this.entries.lastIndexOf(entry)
    this.entries.splice(at, 1)
    if (at >= this.filed) return
    this.filed--
    entry.channel?.delete(entry)
    entry.channel = undefined
  }

  /** Finds each entry's plant or layer in a plan. It waits until it is needed, since edits may come before their plan. */
  bind(base: Planned): void {
    if (base !== this.base) this.follow(base)
    for (; this.filed < this.entries.length; this.filed++) {
      const entry = this.entries[this.filed]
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
      const root = channel.freeze(base, assets)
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

  /** The density of the plants that were painted among surveyed points: that of the first such stroke. */
  paintedDensity(name: string): number | undefined {
    for (const { change, anchor } of this.channels.get(channelKey('density', name))?.entries ?? []) {
      const density = (change as StrokeEdit).density ?? anchor?.density
      if (density) return density
    }
  }

  /** The change as a save would hold it, as far as the latest plan tells. */
  anchored(change: Change): Change {
    return { ...change, ...(this.base && missingAnchor(change, channelOf(change)[1], this.base)) }
  }

  /** Why there is no room to sculpt the stroke's path from this point on, if so. */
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
      // Version 1 removals name no seed, so the first one was a guess. One that clearly fits them better takes its place.
      const guessed = this.entries.filter(({ anchor }) => anchor?.at)
      if (2 * countMisses(guessed, base) + 1 < countMisses(guessed, before))
        for (const { target } of guessed) corrected.add(target)
    }
    let haveMoved = corrected.size > 0
    for (const entry of this.entries.slice(0, this.filed)) {
      if (corrected.has(entry.target)) entry.anchor = undefined
      this.anchor(entry, base)
      haveMoved ||= entry.channel !== this.channelFor(entry)
    }
    if (!haveMoved) return
    // The ground has no name to lose, and is slow to sculpt again.
    const ground = this.channelNamed('ground', '')
    this.channels.clear()
    this.channels.set(channelKey('ground', ''), ground)
    for (const entry of this.entries.slice(0, this.filed)) {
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
