import { useState } from 'react'
import { validate } from '../../core/description/fields'
import { isSculpting } from '../../core/edits/channels'
import { brushSchema } from '../../core/edits/editSchema'
import type { PaintMode } from '../../core/edits/editTypes'
import { Brush, BRUSH_DEFAULTS } from '../brush/Brush'
import type { Editor } from '../state/Editor'
import { choice, color, number, type SliderRange } from './controls'
import { Folder, type Place } from './Folder'
import { hexOf } from './lookRows'
import type { Part, Selection } from './parts'

const OFF = 'off'
const SCULPTING = ['raise', 'lower', 'smooth', 'flatten'] as const

/** Lists only the modes that work on this part and this ground, so that no stroke is refused. */
function modesFor(part: Part | undefined, isSurface: boolean): (PaintMode | typeof OFF)[] {
  return [
    OFF,
    ...(part ? (['add', 'erase'] as const) : []),
    ...(part?.plant && part.plant.kind !== 'scatter' ? (['height', 'tint', 'untint'] as const) : []),
    ...(isSurface ? [] : SCULPTING),
  ]
}

interface BrushFolderProps {
  editor: Editor
  selection: Selection
  isSurface: boolean
  place: Place
}

/** A brush that paints the selected part, and its settings. Until it is switched on, the pointer is left alone. */
export function BrushFolder({ editor, selection: { part, row }, isSurface, place }: BrushFolderProps) {
  const [wanted, setMode] = useState<PaintMode | typeof OFF>(OFF)
  const [settings, setSettings] = useState({ ...BRUSH_DEFAULTS, strength: 1, softness: 0.5, amount: 1 })
  const modes = modesFor(part, isSurface)
  const mode = modes.includes(wanted) ? wanted : OFF
  function update(changed: Partial<typeof settings>) {
    validate(brushSchema, { target: 'plant', ...settings, ...changed }, "the brush's")
    setSettings((last) => ({ ...last, ...changed }))
  }
  const slider = (title: string, key: Exclude<keyof typeof settings, 'color'>, range: SliderRange) =>
    number(title, settings[key], range, (next) => editor.attempt('Not changed', () => update({ [key]: next })))
  const setColor = (next: string) => editor.attempt('Not changed', () => update({ color: hexOf(next) }))

  const rows = [
    choice('mode', mode, modes, setMode),
    (mode === OFF || !isSculpting(mode)) && row('paints'),
    slider('radius (m)', 'radius', [0.1, 50, 0.1]),
    slider('strength', 'strength', [0, 1]),
    slider('softness', 'softness', [0, 1]),
    mode === 'height' && slider('height', 'height', [0, 2]),
    (mode === 'raise' || mode === 'lower') && slider('amount (m)', 'amount', [0, 10]),
    mode === 'tint' && color('colour', settings.color, setColor),
  ]
  const kind = part?.plant ? 'plant' : 'layer'
  return (
    <>
      <Folder {...place} rows={rows} />
      {mode !== OFF && <Brush {...settings} mode={mode} target={part?.target.name} kind={kind} undoKeys={false} />}
    </>
  )
}
