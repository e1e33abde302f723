import { useCursor } from '@react-three/drei'
import { useThree, type ThreeEvent } from '@react-three/fiber'
import { useState } from 'react'
import { useTerrain, type Point } from 'sward'
import { Plane, Vector3 } from 'three'

/** Metres above the ground. */
const LIFT = 1.2
/** Near the horizon a pixel is a very long way. */
const LONGEST_DRAG = 200

/** A ball over the terrain that the pointer can drag across it. The default camera controls wait meanwhile. */
export function DragHandle({ at: [x, z], onDrag }: { at: Point; onDrag(to: Point): void }) {
  const y = (useTerrain().heightAt(x, z) ?? 0) + LIFT
  const get = useThree((state) => state.get)
  const [plane, setPlane] = useState<Plane>()
  const [isHovered, setHovered] = useState(false)
  useCursor(isHovered || !!plane, plane ? 'grabbing' : 'grab')

  function hold(event: ThreeEvent<PointerEvent>) {
    event.stopPropagation()
    ;(event.target as Element).setPointerCapture(event.pointerId)
    Object.assign(get().controls ?? {}, { enabled: false })
    setPlane(new Plane(new Vector3(0, 1, 0), -y))
  }
  function move({ ray }: ThreeEvent<PointerEvent>) {
    const hit = plane && ray.intersectPlane(plane, new Vector3())
    if (hit && hit.distanceTo(ray.origin) < LONGEST_DRAG) onDrag([hit.x, hit.z])
  }
  function release() {
    Object.assign(get().controls ?? {}, { enabled: true })
    setPlane(undefined)
  }

  return (
    <mesh
      name="handle"
      position={[x, y, z]}
      castShadow
      onPointerDown={hold}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerOver={() => setHovered(true)}
      onPointerOut={() => setHovered(false)}
    >
      <sphereGeometry args={[0.55]} />
      <meshStandardMaterial color={isHovered || plane ? '#ffd24a' : '#ff6a3d'} roughness={0.4} />
    </mesh>
  )
}
