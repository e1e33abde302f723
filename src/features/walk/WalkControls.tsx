import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useMemo, useState } from 'react'
import { withoutUndefined } from '../../core/description/defaults'
import { between, flag, optionalFields, point, validate } from '../../core/description/fields'
import { useEngine } from '../../react/context'
import { rendererOf } from '../../react/rendererOf'
import { useLongView } from '../../react/useLongView'
import { useStable } from '../../react/useStable'
import { Floor } from './Floor'
import { Walker } from './Walker'

export interface WalkControlsProps {
  /** Where to start, in metres along world X and Z. A new value moves the camera there. @defaultValue where the camera is */
  start?: readonly [x: number, z: number]
  /** The heading to start with, in degrees to the left of −Z. @defaultValue the camera's own */
  yaw?: number
  /** Degrees above level to start with. @defaultValue 0 */
  pitch?: number
  /** Metres above the ground. A flyer starts at this height, and never goes lower. @defaultValue 1.7 */
  eyeHeight?: number
  /** Metres per second. Shift multiplies it by five, and a flyer is faster higher up. @defaultValue 3 */
  speed?: number
  /** Moves where the camera looks. E or Space rises, and Q or C sinks. @defaultValue false */
  fly?: boolean
  /** False leaves the camera and the input alone. @defaultValue true */
  enabled?: boolean
}

export const walkControlsSchema = optionalFields({
  start: point,
  yaw: between(-360, 360, 'degrees'),
  pitch: between(-89, 89, 'degrees'),
  eyeHeight: between(0, 10_000, 'metres'),
  speed: between(0, 10_000, 'metres per second'),
  fly: flag,
  enabled: flag,
})

/**
 * Walks or flies the default camera over the enclosing `<Terrain>`: W A S D or the arrows move it, and a drag turns it.
 * By touch, a drag on the left half moves it and one on the right half turns it.
 */
export function WalkControls(given: WalkControlsProps) {
  const props = useStable(withoutUndefined(given))
  useMemo(() => validate(walkControlsSchema, props, '<WalkControls>'), [props])
  const { yaw, pitch = 0, eyeHeight = 1.7, speed = 3, fly = false, enabled = true } = props
  const start = useStable(props.start)
  const settings = { eyeHeight, speed, fly }

  const engine = useEngine('<WalkControls>')
  const camera = useThree((state) => state.camera)
  const canvas = useThree(rendererOf).domElement
  const source = useThree((state) => state.events.connected as HTMLElement | undefined)
  const invalidate = useThree((state) => state.invalidate)
  const [walker] = useState(() => new Walker(new Floor(engine)))
  useLongView()

  useLayoutEffect(() => {
    walker.place(camera, start, yaw, pitch)
    invalidate()
  }, [walker, camera, start, yaw, pitch, invalidate])
  useEffect(
    () => (enabled ? walker.input.connect(source ?? canvas, canvas, () => invalidate()) : undefined),
    [walker, enabled, source, canvas, invalidate],
  )
  // Children subscribe before their parents, so this runs before the terrain follows the camera.
  useFrame((_, seconds) => {
    if (enabled && walker.update(camera, seconds, settings)) invalidate()
  })
  return null
}
