import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useRef } from 'react'
import { useTerrain } from 'sward'
import { MathUtils, Vector3 } from 'three'

export const WALK_HINT = 'W A S D or the arrows to walk, Shift to run, drag to look'

export interface WalkerProps {
  /** Metres along X and Z. @defaultValue [0, 0.4] */
  start?: [x: number, z: number]
  /** Degrees to the left of −Z. @defaultValue 0 */
  yaw?: number
  /** Degrees above level. @defaultValue -6 */
  pitch?: number
  /** Metres above the ground. @defaultValue 1.7 */
  eyeHeight?: number
  /** Metres per second. @defaultValue 3 */
  speed?: number
}

const RADIANS_PER_PIXEL = 0.003
const RUN = 5
const UP = new Vector3(0, 1, 0)
const wish = new Vector3()

function useHeldKeys() {
  const held = useRef(new Set<string>())
  useEffect(() => {
    const keys = held.current
    const listening = new AbortController()
    const press = ({ target, code }: KeyboardEvent) => target instanceof HTMLInputElement || keys.add(code)
    window.addEventListener('keydown', press, listening)
    window.addEventListener('keyup', ({ code }) => keys.delete(code), listening)
    window.addEventListener('blur', () => keys.clear(), listening)
    return () => listening.abort()
  }, [])
  return (code: string, other: string) => Number(held.current.has(code) || held.current.has(other))
}

function useDragToLook() {
  const get = useThree((state) => state.get)
  useEffect(() => {
    const canvas = get().gl.domElement
    const listening = new AbortController()
    const look = ({ pointerId, movementX, movementY }: PointerEvent) => {
      if (!canvas.hasPointerCapture(pointerId)) return
      const { rotation } = get().camera
      rotation.y -= movementX * RADIANS_PER_PIXEL
      rotation.x = MathUtils.clamp(rotation.x - movementY * RADIANS_PER_PIXEL, -1.5, 1.5)
    }
    canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId), listening)
    canvas.addEventListener('pointermove', look, listening)
    return () => listening.abort()
  }, [get])
}

/** Walks the camera over the enclosing `<Terrain>`, and stops at its edge. */
export function Walker({ start: [x, z] = [0, 0.4], yaw = 0, pitch = -6, eyeHeight = 1.7, speed = 3 }: WalkerProps) {
  const terrain = useTerrain()
  const get = useThree((state) => state.get)
  const velocity = useRef(new Vector3())
  const isHeld = useHeldKeys()
  useDragToLook()

  useLayoutEffect(() => {
    const { position, rotation } = get().camera
    position.set(x, (terrain.heightAt(x, z) ?? 0) + eyeHeight, z)
    rotation.set(MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), 0, 'YXZ')
  }, [get, terrain, x, z, yaw, pitch, eyeHeight])

  // Before the terrain and the sun, which follow the camera.
  useFrame(({ camera: { position, rotation } }, delta) => {
    const step = Math.min(delta, 0.1)
    const right = isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft')
    const back = isHeld('KeyS', 'ArrowDown') - isHeld('KeyW', 'ArrowUp')
    wish.set(right, 0, back).applyAxisAngle(UP, rotation.y)
    wish.setLength(isHeld('ShiftLeft', 'ShiftRight') ? speed * RUN : speed)
    velocity.current.lerp(wish, 1 - Math.exp(-10 * step))
    wish.copy(position).addScaledVector(velocity.current, step)
    const ground = terrain.heightAt(wish.x, wish.z)
    if (ground !== undefined) position.set(wish.x, ground + eyeHeight, wish.z)
  }, -1)

  return null
}
