import { withoutUndefined } from '../../core/description/defaults'
import type { Named, NamedLayer } from '../../core/description/names'
import type { LandscapeDescription, WaterDescription } from '../../core/description/types'
import type { WindProps } from '../../engine/environment/WindState'
import type { DaylightSettings } from '../../features/daylight/daylightSettings'
import type { SeasonSettings } from '../../features/season/seasonSettings'
import { fingerprint } from './fingerprint'

/** Names the wind, the daylight, the season, a water, a layer or a plant. */
export interface Target {
  kind: 'wind' | 'daylight' | 'season' | 'water' | 'layer' | 'plant'
  name: string
}

export const WIND: Target = { kind: 'wind', name: 'wind' }
export const DAYLIGHT: Target = { kind: 'daylight', name: 'daylight' }
export const SEASON: Target = { kind: 'season', name: 'season' }

/** Whether a target belongs to the whole scene, and so is not stored in a landscape's file. */
export const isSceneWide = (kind: Target['kind']) => kind === 'wind' || kind === 'daylight' || kind === 'season'

/** The layers and the wind of a terrain, before or after a draft is applied. */
export interface Scene {
  layers: readonly NamedLayer[]
  water?: readonly Named<WaterDescription>[]
  wind: WindProps
  /** The props of the scene's `<Daylight>`, if it has one. */
  daylight?: Partial<DaylightSettings>
  /** The same for its `<Season>`. */
  season?: Partial<SeasonSettings>
}

export interface Addition extends Target {
  /** For a plant: the name of its layer. */
  layer?: string
  /** For a layer: the name of the layer directly below it. @defaultValue the top layer */
  above?: string
  /** For a duplicate: the name of its source. The props are not copied, since JSON cannot hold models or functions. */
  copyOf?: string
  props?: object
}

export interface PropChange extends Target {
  prop: string
  /** Undefined removes the prop. */
  value?: unknown
  /**
   * The fingerprint of the prop's value before the change. If it differs later, the app has changed the prop itself.
   */
  original: number
}

/** What an editor has changed on top of the props, as plain JSON. */
export interface Draft {
  /** An imported landscape, which is shown in place of the one that the props describe. */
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

export function partsOfKind({ layers, water = [] }: Scene, kind: Target['kind']): readonly { name: string }[] {
  if (kind === 'water') return water
  return kind === 'layer' ? layers : layers.flatMap(({ plants }) => plants)
}

export function partOf(scene: Scene, { kind, name }: Target): Record<string, unknown> | undefined {
  const part = isSceneWide(kind) ? scene[kind] : partsOfKind(scene, kind).find((each) => each.name === name)
  return part as Record<string, unknown> | undefined
}

/**
 * The scene with the draft's additions and removals, but not its changes of props. An addition whose source or layer is
 * not mounted is left out until it is.
 */
export function withParts(scene: Scene, { added, removed }: Draft): Scene {
  const isKept = (kind: Target['kind']) => (part: { name: string }) =>
    !removed.some((target) => isSame(target, { kind, name: part.name }))
  const layers = scene.layers
    .filter(isKept('layer'))
    .map((layer) => ({ ...layer, plants: layer.plants.filter(isKept('plant')) }))
  const water = scene.water?.filter(isKept('water')) ?? []
  for (const { kind, name, layer, above, copyOf, props } of added) {
    const source = copyOf === undefined ? props : partOf(scene, { kind, name: copyOf })
    if (!source) continue
    if (kind === 'water') water.push({ ...source, name })
    else if (kind === 'plant') layers.find((each) => each.name === layer)?.plants.push({ ...source, name })
    else {
      const place = layers.findIndex((each) => each.name === above) + 1 || layers.length
      layers.splice(place, 0, { ...source, name, plants: [] })
    }
  }
  return { ...scene, layers, water }
}

/** A part's props with the draft's changes to them. */
export function withChanges<Props extends object>(draft: Draft, target: Target, props: Props): Props {
  const own = draft.changes.filter((change) => isSame(change, target))
  return withoutUndefined({ ...props, ...Object.fromEntries(own.map(({ prop, value }) => [prop, value])) })
}

export function applyDraft(scene: Scene, draft: Draft): Scene {
  const parts = withParts(scene, draft)
  const water = parts.water?.map((each) => withChanges(draft, { kind: 'water', name: each.name }, each))
  const layers = parts.layers.map((layer) => ({
    ...withChanges(draft, { kind: 'layer', name: layer.name }, layer),
    plants: layer.plants.map((plant) => withChanges(draft, { kind: 'plant', name: plant.name }, plant)),
  }))
  const daylight = scene.daylight && withChanges(draft, DAYLIGHT, scene.daylight)
  const season = scene.season && withChanges(draft, SEASON, scene.season)
  return { layers, water, wind: withChanges(draft, WIND, scene.wind), daylight, season }
}

/** The changes to props that the app has since given another value. */
export function staleChanges(scene: Scene, draft: Draft): PropChange[] {
  const parts = withParts(scene, draft)
  return draft.changes.filter((change) => {
    const part = partOf(parts, change)
    return part && fingerprint(part[change.prop]) !== change.original
  })
}

/** Returns the same draft if none of its changes is stale. */
export function withoutStaleChanges(scene: Scene, draft: Draft): Draft {
  const stale = staleChanges(scene, draft)
  return stale.length > 0 ? { ...draft, changes: draft.changes.filter((change) => !stale.includes(change)) } : draft
}

/** Marks every change as made over the present props, so that none is stale. */
export function rebase(scene: Scene, draft: Draft): Draft {
  const parts = withParts(scene, draft)
  const changes = draft.changes.map((change) => {
    const part = partOf(parts, change)
    return part ? { ...change, original: fingerprint(part[change.prop]) } : change
  })
  return { ...draft, changes }
}
