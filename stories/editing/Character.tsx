import { useFrame, useThree } from '@react-three/fiber'
import { CapsuleCollider, RigidBody, type RapierRigidBody } from '@react-three/rapier'
import { useEffect, useRef, useState, type RefObject } from 'react'
import { Trample, useTerrain } from 'sward'
import { Vector3, type Mesh } from 'three'
import { WalkInput } from '../../src/features/walk/WalkInput'

/** Metres per second. */
const SPEED = 4.5
const CAMERA_OFFSET = new Vector3(0.3, 2.8, 6)
const velocity = new Vector3()
const position = new Vector3()

/** A capsule that the keys or a finger steer, and the camera follows. */
export function Character({ figure }: { figure: RefObject<Mesh | null> }) {
  const terrain = useTerrain()
  const body = useRef<RapierRigidBody>(null)
  const canvas = useThree((state) => state.gl.domElement)
  const [input] = useState(() => new WalkInput())
  useEffect(() => input.connect(canvas, canvas, () => {}), [input, canvas])

  useFrame(({ camera }) => {
    if (!body.current || !figure.current) return
    input.readMove(velocity).setY(0).clampLength(0, 1).multiplyScalar(SPEED)
    body.current.setLinvel(velocity.setY(Math.min(body.current.linvel().y, 1)), true)
    camera.position.copy(figure.current.getWorldPosition(position)).add(CAMERA_OFFSET)
    camera.position.setY(Math.max(camera.position.y, terrain.heightAt(camera.position.x, camera.position.z)! + 1.5))
    camera.lookAt(position.setY(position.y + 0.8))
  }, -1)

  return (
    <RigidBody ref={body} colliders={false} lockRotations position={[0, terrain.heightAt(0, 0)! + 1, 0]}>
      <CapsuleCollider args={[0.5, 0.3]} mass={70} />
      <mesh ref={figure} castShadow>
        <capsuleGeometry args={[0.3, 1, 8, 24]} />
        <meshStandardMaterial color="#e8e2d4" />
      </mesh>
      <Trample radius={0.8} />
    </RigidBody>
  )
}
