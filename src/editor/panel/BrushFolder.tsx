import { useState } from 'react'
import { isSculpting } from '../../core/edits/channels'
import type { PaintMode } from '../../core/edits/editTypes'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import { Brush, BRUSH_DEFAULTS } from '../brush/Brush'
import { button, choice, color, number } from './controls'
import { Folder, type Place } from './Folder'
import { useSelection, type Part } from './parts'

const OFF = 'off'
const SCULPTING = ['raise', 'lower', 'smooth', 'flatten'] as const

/** Only what can be done, so that no stroke is refused. */
function modesFor(part: Part | undefined, isSurface: boolean): (PaintMode | typeof OFF)[] {
  return [
    OFF,
    ...(part ? (['add', 'erase'] as const) : []),
    ...(part?.plant && part.plant.kind !== 'scatter' ? (['height', 'tint', 'untint'] as const) : []),
    ...(isSurface ? [] : SCULPTING),
  ]
}

interface BrushFolderProps {
  engine: TerrainEngine
  parts: Part[]
  isSurface: boolean
  place: Place
}

/** A brush and its settings. Until it is switched on, the pointer and the keys are left alone. */
export function BrushFolder({ engine: { handle }, parts, isSurface, place }: BrushFolderProps) {
  const { part, row } = useSelection('paints', parts)
  const [wanted, setMode] = useState<PaintMode | typeof OFF>(OFF)
  const [settings, setSettings] = useState({ ...BRUSH_DEFAULTS, strength: 1, softness: 0.5, amount: 1 })
  const modes = modesFor(part, isSurface)
  const mode = modes.includes(wanted) ? wanted : OFF
  const slider = (title: string, key: Exclude<keyof typeof settings, 'color'>, range: [number, number, number?]) =>
    number(title, settings[key], range, (next) => setSettings((last) => ({ ...last, [key]: next })))

  const rows = [
    choice('mode', mode, modes, setMode),
    (mode === OFF || !isSculpting(mode)) && row,
    slider('radius (m)', 'radius', [0.1, 50, 0.1]),
    slider('strength', 'strength', [0, 1]),
    slider('softness', 'softness', [0, 1]),
    mode === 'height' && slider('height', 'height', [0, 2]),
    (mode === 'raise' || mode === 'lower') && slider('amount (m)', 'amount', [0, 10]),
    mode === 'tint' && color('colour', settings.color, (next) => setSettings({ ...settings, color: next.slice(0, 7) })),
    button('undo stroke', () => handle.undo(), !handle.canUndo()),
    button('redo stroke', () => handle.redo(), !handle.canRedo()),
  ]
  return (
    <>
      <Folder {...place} rows={rows} />
      {mode !== OFF && (
        <Brush {...settings} mode={mode} target={part?.target.name} kind={part?.plant ? 'plant' : 'layer'} />
      )}
    </>
  )
}
