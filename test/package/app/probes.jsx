'use client'
import { Canvas } from '@react-three/fiber'
import { Suspense, useEffect, useState } from 'react'
import { useTerrain } from 'sward'

/** A lit canvas that draws when the test says so, through `window.fiber`. */
export function Stage({ children }) {
  return (
    <Canvas
      frameloop="never"
      style={{ width: 320, height: 180 }}
      camera={{ fov: 50, far: 200 }}
      gl={{ antialias: false, preserveDrawingBuffer: true }}
      onCreated={(state) => (window.fiber = state)}
    >
      <color attach="background" args={['skyblue']} />
      <hemisphereLight />
      <directionalLight position={[3, 5, 2]} intensity={2} />
      <Suspense>{children}</Suspense>
    </Canvas>
  )
}

export function ExposeTerrain() {
  const terrain = useTerrain()
  useEffect(() => {
    window.terrain = terrain
  }, [terrain])
  return null
}

/** Shows its children until the test calls `window.remove[name]()`. */
export function Removable({ name, children }) {
  const [onRemoved, setOnRemoved] = useState()
  useEffect(() => {
    window.remove = { ...window.remove, [name]: () => new Promise((resolve) => setOnRemoved(() => resolve)) }
    onRemoved?.()
  }, [name, onRemoved])
  return onRemoved ? null : children
}
