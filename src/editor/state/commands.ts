import { claimName } from '../../core/description/names'
import { channelOf } from '../../core/edits/channels'
import type { Change } from '../../core/edits/editTypes'
import { sameData } from '../../core/sameData'
import { applyDraft, isSame, partOf, partsOfKind, withParts, type Addition, type Scene, type Target } from './Draft'
import type { EditorDocument } from './EditorDocument'
import { fingerprint } from './fingerprint'
import { without } from './LocalEdits'

export interface CommandContext {
  /** The scene that the draft is applied to. */
  scene: Scene
  /** Every edit in force, those of the `edits` prop included. */
  edits: readonly Change[]
  /** Returns the edits of one layer or plant. An edit's own `target` may be out of date, since default names shift. */
  editsOf(target: Target): Change[]
}

/** One thing that the user can do, and undo. */
export interface Command {
  /** A noun that completes the label "undo the …". */
  action: string
  /** Returns the next document, or the same one if there is nothing to change. */
  run(document: EditorDocument, context: CommandContext): EditorDocument
}

/** Gives props new values. A prop that gets its original value back is no longer a change. */
export function change({ kind, name }: Target, props: object): Command {
  const target = { kind, name }
  const run: Command['run'] = (document, { scene }) => {
    const { draft } = document
    const differingFrom = (part: Record<string, unknown> = {}) =>
      Object.entries(props).filter(([prop, value]) => !sameData(value, part[prop]))
    if (differingFrom(partOf(applyDraft(scene, draft), target)).length === 0) return document
    const original = partOf(withParts(scene, draft), target) ?? {}
    const kept = draft.changes.filter((each) => !(isSame(each, target) && each.prop in props))
    const made = differingFrom(original).map(([prop, value]) => ({
      ...target,
      prop,
      value,
      original: fingerprint(original[prop]),
    }))
    return { ...document, draft: { ...draft, changes: [...kept, ...made] } }
  }
  return { action: `change to ${name}`, run }
}

/** Edits refer to a part by its name, so a new part must not take a name that any edit still refers to. */
function freeName({ draft }: EditorDocument, { scene, edits }: CommandContext, { kind, name }: Target): string {
  const parts = [
    ...partsOfKind(scene, kind),
    ...[...draft.added, ...draft.removed].filter((part) => part.kind === kind),
  ]
  const edited = edits.map(channelOf).filter(([channel]) => (channel === 'layer') === (kind === 'layer'))
  return claimName(new Set([...parts.map((part) => part.name), ...edited.map(([, target]) => target)]), name)
}

/**
 * Adds a layer or a plant, and numbers its name if that is taken. If a plant's layer does not exist, it is added too.
 */
export function add(addition: Addition): Command {
  const run: Command['run'] = (document, context) => {
    const named = (part: Addition) => ({ ...part, name: freeName(document, context, part) })
    const { draft } = document
    const { layer } = addition
    const hasLayer = layer === undefined || partOf(withParts(context.scene, draft), { kind: 'layer', name: layer })
    const newLayers = hasLayer ? [] : [named({ kind: 'layer', name: layer, props: {} })]
    const added = [...draft.added, ...newLayers, named({ ...addition, layer: newLayers.at(0)?.name ?? layer })]
    return { ...document, draft: { ...draft, added } }
  }
  return { action: `addition of ${addition.name}`, run }
}

/** Copies one part with its changes and strokes. Removals are not copied, since the copy's plants stand elsewhere. */
function copy(
  document: EditorDocument,
  context: CommandContext,
  target: Target,
  place: Pick<Addition, 'layer' | 'above'>,
): EditorDocument {
  const { draft, strokes } = document
  const source = draft.added.find((each) => isSame(each, target)) ?? { ...target, copyOf: target.name }
  const name = freeName(document, context, target)
  const changes = draft.changes.filter((each) => isSame(each, target)).map((each) => ({ ...each, name }))
  const painted = context
    .editsOf(target)
    .flatMap((edit) => (edit.type === 'stroke' ? { ...edit, target: name, owner: undefined } : []))
  return {
    draft: {
      ...draft,
      added: [...draft.added, { ...source, ...place, name }],
      changes: [...draft.changes, ...changes],
    },
    strokes: painted.length > 0 ? { ...strokes, changes: [...strokes.changes, ...painted] } : strokes,
  }
}

/** A layer is copied with its plants, and the copy lies directly above it. */
export function duplicate(target: Target): Command {
  const run: Command['run'] = (document, context) => {
    const { layers } = withParts(context.scene, document.draft)
    if (target.kind === 'plant') {
      const layer = layers.find(({ plants }) => plants.some(({ name }) => name === target.name))?.name
      return copy(document, context, target, { layer })
    }
    const layer = freeName(document, context, target)
    return (layers.find(({ name }) => name === target.name)?.plants ?? []).reduce(
      (next, { name }) => copy(next, context, { kind: 'plant', name }, { layer }),
      copy(document, context, target, { above: target.name }),
    )
  }
  return { action: `copy of ${target.name}`, run }
}

/** Removes a part with its changes and the strokes made on it here. A layer takes its plants with it. */
export function remove(target: Target): Command {
  const run: Command['run'] = ({ draft, strokes }, { scene, editsOf }) => {
    const { layers } = withParts(scene, draft)
    const layer = layers.find(({ name }) => isSame({ kind: 'layer', name }, target))
    const below = layer && layers[layers.indexOf(layer) - 1]?.name
    const gone = [target, ...(layer?.plants ?? []).map(({ name }): Target => ({ kind: 'plant', name }))]
    const stays = (each: Target) => !gone.some((other) => isSame(each, other))
    const changes = without(strokes.changes, gone.flatMap(editsOf))
    return {
      draft: {
        ...draft,
        added: draft.added
          .filter(stays)
          .map((each) => (layer && each.above === layer.name ? { ...each, above: below } : each)),
        changes: draft.changes.filter(stays),
        removed: [...draft.removed, ...gone.filter((each) => partOf(scene, each))],
      },
      strokes: changes.length < strokes.changes.length ? { ...strokes, changes } : strokes,
    }
  }
  return { action: `removal of ${target.name}`, run }
}
