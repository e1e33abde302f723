import type { Named } from '../core/description/names'
import type { PlantDescription } from '../core/description/types'
import type { TerrainInput } from '../render/TerrainEngine'
import { sameData } from '../streaming/sameData'

/** The part of a landscape that a change is made to. */
export type Target = { kind: 'wind' } | { kind: 'plant'; name: string }

interface Change {
  value: unknown
  /** The prop as it was when the change was first applied. */
  original?: { value: unknown }
}

const keyOf = (target: Target) => (target.kind === 'plant' ? `plant ${target.name}` : target.kind)

/** What an editor has changed, on top of the props. A change lasts until the prop under it changes or goes. */
export class Changes {
  private readonly targets = new Map<string, Map<string, Change>>()

  set(target: Target, props: object): void {
    const changes = this.targets.get(keyOf(target)) ?? new Map<string, Change>()
    this.targets.set(keyOf(target), changes)
    for (const [prop, value] of Object.entries(props)) changes.set(prop, { ...changes.get(prop), value })
  }

  readonly apply = (input: TerrainInput): TerrainInput => {
    const absent = new Set(this.targets.keys())
    const amend = <Props extends object>(target: Target, props: Props) => {
      absent.delete(keyOf(target))
      return this.amend(target, props)
    }
    const layers = input.description.layers?.map((layer) => ({
      ...layer,
      plants: layer.plants?.map((plant) =>
        amend({ kind: 'plant', name: (plant as Named<PlantDescription>).name }, plant),
      ),
    }))
    const wind = amend({ kind: 'wind' }, input.wind)
    for (const key of absent) this.targets.delete(key)
    return { ...input, description: { ...input.description, layers }, wind }
  }

  private amend<Props extends object>(target: Target, props: Props): Props {
    const changes = this.targets.get(keyOf(target))
    if (!changes) return props
    const amended = { ...props } as Record<string, unknown>
    for (const [prop, change] of changes) {
      change.original ??= { value: amended[prop] }
      if (sameData(change.original.value, amended[prop])) amended[prop] = change.value
      else changes.delete(prop)
    }
    return amended as Props
  }
}
