import { withoutUndefined } from '../description/defaults'
import { validate } from '../description/fields'
import type { Plan, Planned } from '../plan/Plan'
import { missingAnchor } from './anchors'
import { missingTarget } from './Channel'
import { channelOf, isSculpting } from './channels'
import type { Edits } from './Edits'
import { brushPoint, brushSchema, MAX_STROKE_POINTS, paintSchema, plantId, SETTINGS, share } from './editSchema'
import type { BrushOptions, BrushPoint, Change, Editing, StrokeEdit } from './editTypes'
import { namesakes } from './fingerprint'
import { ownerNamed, storedOwner } from './matchOwner'

/** Rounds to three decimals, which keeps an edit's JSON short. Adding 0 turns −0 into 0, as JSON does. */
const rounded = (value: number) => Math.round(value * 1000) / 1000 + 0
const roundedPoint = (point: BrushPoint) => point.map(rounded) as unknown as BrushPoint

/** A stroke with no path yet, and only the settings that its mode reads. */
function strokeOf(brush: BrushOptions, plan: Plan): StrokeEdit {
  const { mode = 'add', target, radius, strength = 1, softness = 0.5 } = brush
  const isNamed = (list: { name: string }[]) => list.some(({ name }) => name === target)
  const isLayer = brush.kind ? brush.kind === 'layer' : !isNamed(plan.plants) && isNamed(plan.layers)
  if (isLayer && mode !== 'add' && mode !== 'erase' && !isSculpting(mode))
    throw new Error(`Sward: mode '${mode}' paints plants, and "${target}" is a layer. Name one of its plants.`)
  const subject = isSculpting(mode) ? {} : { target, kind: isLayer ? ('layer' as const) : undefined }
  const setting = SETTINGS[mode]
  const settings = setting && { [setting]: brush[setting] ?? (setting === 'amount' ? 1 : undefined) }
  const isContained = mode === 'smooth' || undefined
  return withoutUndefined({
    type: 'stroke',
    mode,
    ...subject,
    radius,
    strength,
    softness,
    ...settings,
    isContained,
    path: [],
  }) as StrokeEdit
}

function checkTarget(change: Change, plan: Plan): void {
  const [kind, target] = channelOf(change)
  const missing = missingTarget(kind, target, plan)
  if (missing) {
    const names = [...plan.plants, ...(kind === 'layer' || kind === 'density' ? plan.layers : [])].map(
      ({ name }) => name,
    )
    const remedy = kind === 'ground' ? 'Change its meshes instead' : `Use one of: ${names.join(', ')}`
    throw new Error(`Sward: ${missing}. ${remedy}.`)
  }
}

/**
 * Creates the public editing methods. `base` returns the plan without edits, and `heightAt` reads the ground with them.
 * A brush's colour must be in hex already.
 */
export function createEditing(
  edits: Edits,
  base: () => Planned,
  heightAt: (x: number, z: number) => number | undefined,
): Editing {
  /**
   * Gives a flattening stroke the ground's height as its level, if it has none. Returns false if `at` is off the
   * ground.
   */
  function findLevel(stroke: StrokeEdit, at: BrushPoint): boolean {
    if (stroke.mode !== 'flatten') return true
    return (stroke.level ??= heightAt(at[0], at.at(-1)!)) !== undefined
  }

  /** Checks that the change's target exists, and adds what keeps the change on it when the description changes. */
  function anchored<Made extends Change>(change: Made): Made {
    const planned = base()
    checkTarget(change, planned.plan)
    const [kind, name] = channelOf(change)
    if (kind === 'ground') return change
    const owner = ownerNamed(name, namesakes(planned.layers, kind === 'layer' ? 'layer' : 'plant', name))
    if (owner) change.owner = storedOwner(owner)
    if (change.type !== 'stroke') return { ...change, ...missingAnchor(change, name, planned) }
    const plant = planned.plan.plants.find((each) => each.name === name)
    if (kind === 'density' && change.mode === 'add' && plant!.population.technique === 'points')
      change.density = edits.logFor(planned).paintedDensity(name) ?? plant!.density
    return change
  }

  /** Refuses a sculpting stroke before it takes any memory. Its points before `first` are sculpted already. */
  function checkSize(stroke: StrokeEdit, first: number): void {
    const problem = isSculpting(stroke.mode) && edits.logFor(base()).sculptProblem(stroke, first, base())
    if (problem)
      throw new Error(`Sward: ${problem}. Use a smaller radius or a shorter stroke, or a ground with larger cells.`)
  }

  function commit(change: Change): void {
    edits.commit(change)
    // Match the change to its plant or layer now, since the next render could unmount that.
    edits.logFor(base())
  }

  const plantEdit = (type: 'remove' | 'restore') => (id: string) => {
    validate(plantId, id, `${type}Plant's id`)
    commit(anchored({ type, id }))
  }

  return {
    paint(options) {
      validate(paintSchema, options, "paint's argument")
      const stroke = anchored(strokeOf(options, base().plan))
      stroke.path = (options.path ?? [options.at]).map(roundedPoint)
      if (options.pressures) stroke.pressures = options.pressures.map(rounded)
      if (!stroke.path.some((at) => findLevel(stroke, at)))
        throw new Error(
          "Sward: the stroke lies off the ground, so mode 'flatten' has no height to take. Give it a level.",
        )
      checkSize(stroke, 0)
      commit(stroke)
    },

    beginStroke(brush) {
      validate(brushSchema, brush, "beginStroke's argument")
      const stroke = anchored(strokeOf(brush, base().plan))
      checkSize(stroke, 0)
      const { path } = stroke
      const pressures: number[] = (stroke.pressures = [])
      let isOver = false
      const finish = (action: () => void) => () => {
        isOver = true
        if (edits.isOpen(stroke)) action()
      }
      return {
        extend(at, pressure = 1) {
          validate(brushPoint, at, "the stroke's point")
          validate(share, pressure, "the stroke's pressure")
          // An undo during a drag ends the stroke, but the caller may go on extending it.
          if (isOver || (path.length > 0 && !edits.isOpen(stroke)) || !findLevel(stroke, at)) return
          if (path.length === MAX_STROKE_POINTS)
            throw new Error(`Sward: a stroke holds ${MAX_STROKE_POINTS} points. End it, and begin another.`)
          const point = roundedPoint(at)
          if (String(point) === String(path.at(-1)) && rounded(pressure) <= pressures.at(-1)!) return
          if (isSculpting(stroke.mode)) checkSize({ ...stroke, path: [...path, point] }, path.length)
          path.push(point)
          pressures.push(rounded(pressure))
          edits.draw(stroke)
        },
        end: finish(() => edits.endStroke(stroke)),
        cancel: finish(() => edits.cancelStroke(stroke)),
      }
    },

    removePlant: plantEdit('remove'),
    restorePlant: plantEdit('restore'),
    undo: () => edits.undo(),
    redo: () => edits.redo(),
    canUndo: () => edits.canUndo(),
    canRedo: () => edits.canRedo(),
    saveEdits: () => edits.save(base()),
    onEdit: (listener) => edits.onEdit(listener),
    applyEdit: (edit) => edits.applyEdit(edit),
    unappliedEdits: () => edits.unapplied(base()),
  }
}
