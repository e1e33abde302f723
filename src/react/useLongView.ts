import { useThree } from '@react-three/fiber'
import { useLayoutEffect } from 'react'
import type { Camera, PerspectiveCamera } from 'three'

/** The planes of the camera that `<Canvas>` makes when it is given none. */
const DEFAULT_NEAR = 0.1
const DEFAULT_FAR = 1000
const LONG_FAR = 10_000

/** How many mounted components need each camera's long view. */
const users = new WeakMap<Camera, number>()

function setFar(camera: PerspectiveCamera, far: number): void {
  camera.far = far
  camera.updateProjectionMatrix()
}

function extend(camera: PerspectiveCamera): (() => void) | undefined {
  const count = users.get(camera) ?? 0
  const isDefault = camera.isPerspectiveCamera && camera.near === DEFAULT_NEAR && camera.far === DEFAULT_FAR
  if (count === 0 && !isDefault) return undefined
  users.set(camera, count + 1)
  if (count === 0) setFar(camera, LONG_FAR)
  return () => {
    users.set(camera, users.get(camera)! - 1)
    if (users.get(camera) === 0 && camera.far === LONG_FAR) setFar(camera, DEFAULT_FAR)
  }
}

/**
 * Moves the far plane of fiber's default camera from 1 km to 10 km, for mountains. A camera with other planes is left
 * alone.
 */
export function useLongView(isWanted = true): void {
  const camera = useThree((state) => state.camera)
  useLayoutEffect(() => (isWanted ? extend(camera as PerspectiveCamera) : undefined), [camera, isWanted])
}
