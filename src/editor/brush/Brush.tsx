import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useMemo, useState } from 'react'
import { withoutUndefined } from '../../core/description/defaults'
import { validate } from '../../core/description/fields'
import { brushSchema } from '../../core/edits/editSchema'
import type { BrushOptions } from '../../core/edits/editTypes'
import { useStable } from '../../react/useStable'
import { withThreeColor } from '../../engine/handle/withThreeColor'
import { GroundSpace } from '../../engine/scene/GroundSpace'
import { useTerrainAccess } from '../TerrainAccess'
import { followPointer } from './followPointer'
import { Painter } from './Painter'
import { useUndoKeys } from './useUndoKeys'

export interface BrushProps extends Partial<BrushOptions> {
  /** The name of a plant or, to add or erase, of a layer. @defaultValue the first plant */
  target?: string
  /** Metres. @defaultValue 2 */
  radius?: number
  /** For 'height': 0..2, times the plant's own height. @defaultValue 0.3 */
  height?: number
  /** For 'tint': any colour that the colour props take. @defaultValue '#c8b04a' */
  color?: BrushOptions['color']
  /** False leaves the pointer to the camera. @defaultValue true */
  enabled?: boolean
  /** Ctrl or Cmd with Z, Shift+Z and Y undo and redo, while the pointer is disabled too. @defaultValue true */
  undoKeys?: boolean
}

export const BRUSH_DEFAULTS = { radius: 2, height: 0.3, color: '#c8b04a' }

/** Paints the enclosing `<Terrain>` with the left mouse button, a pen or a finger. One drag is one undo step. */
export function Brush({ enabled = true, undoKeys = true, ...props }: BrushProps) {
  const terrain = useTerrainAccess('<Brush>')
  const getState = useThree((state) => state.get)
  const brush = useStable(withThreeColor({ ...BRUSH_DEFAULTS, ...withoutUndefined(props) }))
  useMemo(() => validate(brushSchema, { target: 'plant', ...brush }, '<Brush>'), [brush])
  const [space] = useState(() => new GroundSpace(terrain.root))
  const [painter] = useState(() => new Painter(terrain, getState, brush))

  useEffect(() => painter.setBrush(brush), [painter, brush])
  useEffect(() => {
    space.add(...painter.ring.bands)
    return () => painter.ring.dispose()
  }, [painter, space])
  useEffect(() => (enabled ? followPointer(painter, getState) : undefined), [enabled, painter, getState])
  useUndoKeys(terrain.handle, undoKeys)
  useFrame(() => painter.moveRing())

  return <primitive object={space} />
}
