import { BallCollider, CylinderCollider, Physics, RigidBody } from '@react-three/rapier'
import { Suspense, useRef, type RefObject } from 'react'
import { Trample, usePlants, useTerrain } from 'sward'
import type { Mesh } from 'three'
import { Character } from './Character'
import { GroundColliders } from './GroundColliders'

const COLORS = ['#d9482b', '#f0b429', '#2f7fd1', '#f2f2f2', '#8f4fc2']
const RADIUS = 0.45

function Ball({ index }: { index: number }) {
  const x = 1.6 * (index - 2)
  const z = -2 - (index % 2)
  const y = useTerrain().heightAt(x, z)! + 1.5
  return (
    <RigidBody colliders={false} position={[x, y, z]} linearVelocity={[x / 2, 0, -3]} angularDamping={0.6}>
      <BallCollider args={[RADIUS]} restitution={0.4} mass={3} />
      <mesh castShadow>
        <icosahedronGeometry args={[RADIUS, 2]} />
        <meshStandardMaterial color={COLORS[index]} roughness={0.5} flatShading />
      </mesh>
      <Trample radius={1.5 * RADIUS} />
    </RigidBody>
  )
}

function Obstacles({ name, around }: { name: string; around: RefObject<Mesh | null> }) {
  return usePlants(name, { around, radius: 25 }).map(
    ({ id, position: [x, y, z], trunk }) =>
      trunk && (
        <CylinderCollider key={id} position={[x, y + trunk.height / 2, z]} args={[trunk.height / 2, trunk.radius]} />
      ),
  )
}

/** A character and balls on the enclosing `<Terrain>`. `obstacle` names the tree whose trunks are solid. */
export function Playground({ obstacle }: { obstacle: string }) {
  const figure = useRef<Mesh>(null)
  return (
    <Suspense>
      <Physics>
        <GroundColliders />
        <Obstacles name={obstacle} around={figure} />
        <Character figure={figure} />
        {COLORS.map((color, index) => (
          <Ball key={color} index={index} />
        ))}
      </Physics>
    </Suspense>
  )
}
