import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useRef } from 'react'
import { useTerrain } from 'sward'
import { MathUtils, Vector3 } from 'three'
import { followDrags } from './followDrags'
import { isWalkingFinger, useWalkInput } from './useWalkInput'

export const WALK_HINT =
  'W A S D or the arrows to walk, Shift to run, drag to look. By touch, drag on the left to walk and on the right to look.'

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
const UP = new Vector3(0, 1, 0)
const wish = new Vector3()

function useDragToLook() {
  const get = useThree((state) => state.get)
  useEffect(() => {
    const turn = (right: number, down: number) => {
      const { rotation } = get().camera
      rotation.y -= right * RADIANS_PER_PIXEL
      rotation.x = MathUtils.clamp(rotation.x - down * RADIANS_PER_PIXEL, -1.5, 1.5)
    }
    return followDrags(get().gl.domElement, { accepts: (press) => !isWalkingFinger(press), onMove: turn })
  }, [get])
}

/** Walks the camera over the enclosing `<Terrain>`, and stops at its edge. */
export function Walker({ start: [x, z] = [0, 0.4], yaw = 0, pitch = -6, eyeHeight = 1.7, speed = 3 }: WalkerProps) {
  const terrain = useTerrain()
  const get = useThree((state) => state.get)
  const velocity = useRef(new Vector3())
  const readInput = useWalkInput()
  useDragToLook()

  useLayoutEffect(() => {
    const { position, rotation } = get().camera
    position.set(x, (terrain.heightAt(x, z) ?? 0) + eyeHeight, z)
    rotation.set(MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), 0, 'YXZ')
  }, [get, terrain, x, z, yaw, pitch, eyeHeight])

  // Before the terrain and the sun, which follow the camera.
  useFrame(({ camera: { position, rotation } }, delta) => {
    const step = Math.min(delta, 0.1)
    readInput(wish).applyAxisAngle(UP, rotation.y).multiplyScalar(speed)
    velocity.current.lerp(wish, 1 - Math.exp(-10 * step))
    wish.copy(position).addScaledVector(velocity.current, step)
    const ground = terrain.heightAt(wish.x, wish.z)
    if (ground !== undefined) position.set(wish.x, ground + eyeHeight, wish.z)
  }, -1)

  return null
}
