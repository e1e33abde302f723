import { FlyControls } from '@react-three/drei'
import { useFrame, useThree } from '@react-three/fiber'
import { useLayoutEffect } from 'react'
import { useTerrain } from 'sward'

/** A plain walker: W A S D to walk, and drag to look. */
export function Walker({ start: [x, z] = [0, 0.4], yaw = 0, pitch = -6, eyeHeight = 1.7, speed = 3 }) {
  const terrain = useTerrain()
  const camera = useThree((state) => state.camera)
  useLayoutEffect(() => {
    camera.position.set(x, 0, z)
    camera.rotation.set((pitch * Math.PI) / 180, (yaw * Math.PI) / 180, 0, 'YXZ')
  }, [camera, x, z, yaw, pitch])
  useFrame(({ camera: { position } }) => position.setY((terrain.heightAt(position.x, position.z) ?? 0) + eyeHeight), -1)
  return <FlyControls movementSpeed={speed} rollSpeed={0.5} dragToLook />
}
