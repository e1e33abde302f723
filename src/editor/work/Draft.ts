import { withoutUndefined } from '../../core/description/defaults'
import type { NamedLayer } from '../../core/description/names'
import type { LandscapeDescription } from '../../core/description/types'
import type { WindProps } from '../../engine/environment/WindState'
import { stampOf } from './stamp'

export interface Target {
  kind: 'wind' | 'layer' | 'plant'
  name: string
}

export const WIND: Target = { kind: 'wind', name: 'wind' }

/** What a draft is laid over, and what comes of that. */
export interface Scene {
  layers: readonly NamedLayer[]
  wind: WindProps
}

export interface Addition extends Target {
  /** A plant's layer. */
  layer?: string
  /** The layer that a layer lies directly above. @defaultValue all others */
  above?: string
  /** A copy names the part of the scene that it copies, since that may hold models and functions. */
  copyOf?: string
  props?: object
}

export interface PropChange extends Target {
  prop: string
  /** Undefined takes the prop away. */
  value?: unknown
  /** The stamp of the prop that was changed. */
  original: number
}

/** What an editor has changed on top of the props, as plain JSON. */
export interface Draft {
  /** Stands in for the props' landscape. */
  imported?: LandscapeDescription
  added: Addition[]
  removed: Target[]
  changes: PropChange[]
}

export const EMPTY_DRAFT: Draft = { added: [], removed: [], changes: [] }

export const isSame = (a: Target, b: Target) => a.kind === b.kind && a.name === b.name

export function isEmptyDraft({ imported, added, removed, changes }: Draft): boolean {
  return !imported && added.length + removed.length + changes.length === 0
}

export function partsOfKind({ layers }: Scene, kind: Target['kind']): readonly { name: string }[] {
  return kind === 'layer' ? layers : layers.flatMap(({ plants }) => plants)
}

export function partOf(scene: Scene, { kind, name }: Target): Record<string, unknown> | undefined {
  const part = kind === 'wind' ? scene.wind : partsOfKind(scene, kind).find((each) => each.name === name)
  return part as Record<string, unknown> | undefined
}

/** The scene with the draft's layers and plants. One whose source or layer is absent waits for it. */
export function withParts(scene: Scene, { added, removed }: Draft): Scene {
  const isKept = (kind: Target['kind']) => (part: { name: string }) =>
    !removed.some((target) => isSame(target, { kind, name: part.name }))
  const layers = scene.layers
    .filter(isKept('layer'))
    .map((layer) => ({ ...layer, plants: layer.plants.filter(isKept('plant')) }))
  for (const { kind, name, layer, above, copyOf, props } of added) {
    const source = copyOf === undefined ? props : partOf(scene, { kind, name: copyOf })
    if (!source) continue
    if (kind === 'plant') layers.find((each) => each.name === layer)?.plants.push({ ...source, name })
    else {
      const place = layers.findIndex((each) => each.name === above) + 1 || layers.length
      layers.splice(place, 0, { ...source, name, plants: [] })
    }
  }
  return { ...scene, layers }
}

export function applyDraft(scene: Scene, draft: Draft): Scene {
  const amend = <Props extends object>(target: Target, props: Props): Props => {
    const own = draft.changes.filter((change) => isSame(change, target))
    return withoutUndefined({ ...props, ...Object.fromEntries(own.map(({ prop, value }) => [prop, value])) })
  }
  const layers = withParts(scene, draft).layers.map((layer) => ({
    ...amend({ kind: 'layer', name: layer.name }, layer),
    plants: layer.plants.map((plant) => amend({ kind: 'plant', name: plant.name }, plant)),
  }))
  return { layers, wind: amend(WIND, scene.wind) }
}

/** The changes whose prop has been given another value since. */
export function overtaken(scene: Scene, draft: Draft): PropChange[] {
  const parts = withParts(scene, draft)
  return draft.changes.filter((change) => {
    const part = partOf(parts, change)
    return part && stampOf(part[change.prop]) !== change.original
  })
}
