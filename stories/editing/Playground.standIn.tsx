import { useFrame } from '@react-three/fiber'
import { useRef } from 'react'
import { Trample, usePlants, useTerrain } from 'sward'
import { Vector3, type Mesh } from 'three'

const away = new Vector3()

/**
 * One ball, moved by hand in place of the story's Rapier bodies: it follows the ground and keeps out of the trees
 * named `obstacle`. For a physics engine, `terrain.heightfield(region)` gives the ground as a collider.
 */
export function Playground({ obstacle }: { obstacle: string }) {
  const terrain = useTerrain()
  const ball = useRef<Mesh>(null)
  const plants = usePlants(obstacle, { around: ball, radius: 25 })
  useFrame(({ clock: { elapsedTime } }) => {
    const position = ball.current!.position.set(3 * Math.sin(elapsedTime), 0, 3 * Math.cos(elapsedTime))
    for (const {
      position: [x, , z],
      trunk,
    } of plants) {
      away.set(position.x - x, 0, position.z - z).clampLength(0.45 + trunk!.radius, Infinity)
      position.set(x, 0, z).add(away)
    }
    position.y = terrain.heightAt(position.x, position.z)! + 0.45
  })
  return (
    <mesh ref={ball}>
      <sphereGeometry args={[0.45]} />
      <meshStandardMaterial color="#d9482b" />
      <Trample radius={0.7} />
    </mesh>
  )
}
