import { OrbitControls } from '@react-three/drei'
import { Canvas } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'

/** The app that already has three, fiber and drei. */
export function show(scene) {
  createRoot(document.getElementById('root')).render(
    <Canvas frameloop="demand" camera={{ position: [0, 1.7, 5] }} onCreated={(state) => (window.fiber = state)}>
      <hemisphereLight />
      <OrbitControls />
      {scene}
    </Canvas>,
  )
}

/** Draws a frame, since that may load code too, before it lets the test count what was loaded. */
export async function finish(terrain) {
  window.fiber.advance(0)
  await terrain.settled()
  window.fiber.advance(1)
  window.ready = terrain
}
