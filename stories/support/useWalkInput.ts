import { useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import { Vector3 } from 'three'
import { followDrags } from './followDrags'

const RUN = 5
/** A finger that has moved this many pixels walks at full speed. */
const STICK_PIXELS = 40
const TEXT_FIELD = 'textarea, select, input:not([type=radio], [type=checkbox], [type=range])'

/** A finger on the left half of the canvas works as a joystick. */
export const isWalkingFinger = ({ pointerType, offsetX, target }: PointerEvent) =>
  pointerType === 'touch' && offsetX < (target as Element).clientWidth / 2

/** Returns a function that writes where the user wants to go: X is to the right, Z is back, and 1 is walking speed. */
export function useWalkInput(): (target: Vector3) => Vector3 {
  const canvas = useThree((state) => state.gl.domElement)
  const [keys] = useState(() => new Set<string>())
  const [stick] = useState(() => new Vector3())

  useEffect(() => {
    const listening = new AbortController()
    const press = ({ target, code }: KeyboardEvent) => (target as Element).matches?.(TEXT_FIELD) || keys.add(code)
    // Until the story's frame is clicked, keys go to the Storybook page around it.
    for (const page of [window, window.frameElement?.ownerDocument.defaultView]) {
      page?.addEventListener('keydown', press, listening)
      page?.addEventListener('keyup', ({ code }) => keys.delete(code), listening)
      page?.addEventListener('blur', () => keys.clear(), listening)
    }
    return () => listening.abort()
  }, [keys])

  useEffect(
    () =>
      followDrags(canvas, {
        accepts: isWalkingFinger,
        onMove: (right, down) => stick.set(stick.x + right / STICK_PIXELS, 0, stick.z + down / STICK_PIXELS),
        onEnd: () => stick.set(0, 0, 0),
      }),
    [canvas, stick],
  )

  const isHeld = (code: string, other: string) => Number(keys.has(code) || keys.has(other))
  return (target) => {
    const right = isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft')
    const back = isHeld('KeyS', 'ArrowDown') - isHeld('KeyW', 'ArrowUp')
    target.set(right, 0, back).add(stick).clampLength(0, 1)
    return target.multiplyScalar(isHeld('ShiftLeft', 'ShiftRight') ? RUN : 1)
  }
}
