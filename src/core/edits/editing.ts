import { withoutUndefined } from '../description/defaults'
import { validate } from '../description/fields'
import type { Plan } from '../plan/Plan'
import { missingTarget, type Planned } from './Channel'
import { channelOf, isSculpting } from './channels'
import type { Edits } from './Edits'
import { brushPoint, brushSchema, MAX_STROKE_POINTS, paintSchema, plantId, SETTINGS, share } from './editSchema'
import type { BrushOptions, BrushPoint, Change, Editing, StrokeEdit } from './editTypes'
import { sculptProblem } from './SculptIndex'

/** Keeps an edit's JSON short: millimetres for positions. Adding 0 turns −0 into what JSON makes of it. */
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
  return withoutUndefined({ type: 'stroke', mode, ...subject, radius, strength, softness, ...settings, path: [] })
}

function check(change: Change, plan: Plan): void {
  const [kind, target] = channelOf(change)
  const missing = missingTarget(kind, target, plan)
  if (missing) {
    const names = [...plan.plants, ...(kind === 'layer' || kind === 'density' ? plan.layers : [])].map(
      ({ name }) => name,
    )
    const remedy = kind === 'ground' ? 'Change its meshes instead' : `Use one of: ${names.join(', ')}`
    throw new Error(`Sward: ${missing}. ${remedy}.`)
  }
  const problem =
    kind === 'ground' && plan.ground.kind === 'heightfield' && sculptProblem(change as StrokeEdit, plan.ground.lattice)
  if (problem) throw new Error(`Sward: ${problem}. Use a smaller radius, or several shorter strokes.`)
}

/** The public editing methods. `base` gives the plan without edits, and `heightAt` the ground with them. */
export function createEditing(
  edits: Edits,
  base: () => Planned,
  heightAt: (x: number, z: number) => number | undefined,
): Editing {
  /** False where a flattening stroke starts off the ground, and so has no level. */
  function findLevel(stroke: StrokeEdit, at: BrushPoint): boolean {
    if (stroke.mode !== 'flatten') return true
    return (stroke.level ??= heightAt(at[0], at.at(-1)!)) !== undefined
  }

  function commit(change: Change): void {
    check(change, base().plan)
    edits.commit(change)
  }

  const plantEdit = (type: 'remove' | 'restore') => (id: string) => {
    validate(plantId, id, `${type}Plant's id`)
    commit({ type, id })
  }

  return {
    paint(options) {
      validate(paintSchema, options, "paint's argument")
      const stroke = strokeOf(options, base().plan)
      stroke.path = (options.path ?? [options.at]).map(roundedPoint)
      if (options.pressures) stroke.pressures = options.pressures.map(rounded)
      if (!stroke.path.some((at) => findLevel(stroke, at)))
        throw new Error(
          "Sward: the stroke lies off the ground, so mode 'flatten' has no height to take. Give it a level.",
        )
      commit(stroke)
    },

    beginStroke(brush) {
      validate(brushSchema, brush, "beginStroke's argument")
      const stroke = strokeOf(brush, base().plan)
      check(stroke, base().plan)
      edits.endStroke()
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
          // An undo or another edit in mid-drag ends the stroke, and the pointer may not know yet.
          if (isOver || (path.length > 0 && !edits.isOpen(stroke)) || !findLevel(stroke, at)) return
          if (path.length === MAX_STROKE_POINTS)
            throw new Error(`Sward: a stroke holds ${MAX_STROKE_POINTS} points. End it, and begin another.`)
          const point = roundedPoint(at)
          if (String(point) === String(path.at(-1)) && rounded(pressure) <= pressures.at(-1)!) return
          check(isSculpting(stroke.mode) ? { ...stroke, path: [...path, point] } : stroke, base().plan)
          path.push(point)
          pressures.push(rounded(pressure))
          edits.draw(stroke)
        },
        end: finish(() => edits.endStroke()),
        cancel: finish(() => edits.cancelStroke()),
      }
    },

    removePlant: plantEdit('remove'),
    restorePlant: plantEdit('restore'),
    undo: () => edits.undo(),
    redo: () => edits.redo(),
    canUndo: () => edits.canUndo(),
    canRedo: () => edits.canRedo(),
    saveEdits: () => edits.save(),
    onEdit: (listener) => edits.onEdit(listener),
    applyEdit: (edit) => edits.applyEdit(edit),
    unappliedEdits: () => edits.unapplied(base()),
  }
}
