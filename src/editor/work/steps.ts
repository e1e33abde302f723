import { claimName } from '../../core/description/names'
import {
  isSame,
  overtaken,
  partOf,
  partsOfKind,
  withParts,
  type Addition,
  type Draft,
  type Scene,
  type Target,
} from './Draft'
import { stampOf } from './stamp'

/** Gives the next draft, and leaves the last one as it was. */
export type Step = (draft: Draft, scene: Scene) => Draft

export function change({ kind, name }: Target, props: object): Step {
  return (draft, scene) => {
    const target = { kind, name }
    const part = partOf(withParts(scene, draft), target) ?? {}
    const kept = draft.changes.filter((each) => !(isSame(each, target) && each.prop in props))
    const made = Object.entries(props)
      .filter(([prop, value]) => value !== part[prop])
      .map(([prop, value]) => ({ ...target, prop, value, original: stampOf(part[prop]) }))
    return { ...draft, changes: [...kept, ...made] }
  }
}

/** A removed part keeps its name, so that a new one does not inherit its strokes. */
function freeName(draft: Draft, scene: Scene, { kind, name: stem }: Target): string {
  const taken = [...partsOfKind(scene, kind), ...draft.added.filter((each) => each.kind === kind)]
  return claimName(new Set(taken.map(({ name }) => name)), stem)
}

export function add(addition: Addition): Step {
  return (draft, scene) => ({
    ...draft,
    added: [...draft.added, { ...addition, name: freeName(draft, scene, addition) }],
  })
}

function copy(draft: Draft, scene: Scene, target: Target, place: Pick<Addition, 'layer' | 'above'>): Draft {
  const source = draft.added.find((each) => isSame(each, target)) ?? { ...target, copyOf: target.name }
  const name = freeName(draft, scene, target)
  const changes = draft.changes.filter((each) => isSame(each, target)).map((each) => ({ ...each, name }))
  return { ...draft, added: [...draft.added, { ...source, ...place, name }], changes: [...draft.changes, ...changes] }
}

/** A layer is copied with its plants. */
export function duplicate(target: Target): Step {
  return (draft, scene) => {
    const { layers } = withParts(scene, draft)
    if (target.kind === 'plant') {
      const layer = layers.find(({ plants }) => plants.some(({ name }) => name === target.name))?.name
      return copy(draft, scene, target, { layer })
    }
    const layer = freeName(draft, scene, target)
    return (layers.find(({ name }) => name === target.name)?.plants ?? []).reduce(
      (next, { name }) => copy(next, scene, { kind: 'plant', name }, { layer }),
      copy(draft, scene, target, { above: target.name }),
    )
  }
}

/** A layer takes its plants with it. */
export function remove(target: Target): Step {
  return (draft, scene) => {
    const layer = withParts(scene, draft).layers.find(({ name }) => isSame({ kind: 'layer', name }, target))
    const gone = [target, ...(layer?.plants ?? []).map(({ name }): Target => ({ kind: 'plant', name }))]
    const stays = (each: Target) => !gone.some((other) => isSame(each, other))
    const below = withParts(scene, draft).layers.find((_, index, all) => all[index + 1]?.name === layer?.name)?.name
    return {
      ...draft,
      added: draft.added
        .filter(stays)
        .map((each) => (layer && each.above === layer.name ? { ...each, above: below } : each)),
      changes: draft.changes.filter(stays),
      removed: [...draft.removed, ...gone.filter((each) => partOf(scene, each))],
    }
  }
}

/** Makes every change count, whatever the props under it have become. */
export const insist: Step = (draft, scene) =>
  overtaken(scene, draft).reduce((next, each) => change(each, { [each.prop]: each.value })(next, scene), draft)
