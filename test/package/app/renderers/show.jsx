import { Canvas } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'

const nextFrame = () => new Promise(requestAnimationFrame)

/** Sets `window.picture` to the canvas's content, as a data URL. */
async function photograph(terrain) {
  for (const seconds of [1, 2]) {
    await terrain.settled()
    await nextFrame()
    window.fiber.advance(seconds)
  }
  const { gl } = window.fiber
  const picture = gl.domElement.toDataURL()
  // WebGPU reports its errors only once it has run the frame.
  await gl.backend?.device.queue.onSubmittedWorkDone()
  window.picture = picture
}

/** A scene that reaches most of the shaders, whose names the package's build has shortened. */
export function show({ Daylight, Foliage, GrassLayer, Season, Terrain, TerrainLayer, Trample, Water, Wind }, gl) {
  createRoot(document.getElementById('root')).render(
    <Canvas
      gl={gl}
      frameloop="never"
      camera={{ fov: 50, far: 300, position: [0.13, 3, 6.37], rotation: [-0.15, 0, 0] }}
      onCreated={(state) => (window.fiber = state)}
    >
      <Daylight hour={15} shadowDistance={40} />
      <Season month={10} />
      <Terrain hills={{ height: 2, scale: 80 }} quality="low" ref={(terrain) => void (terrain && photograph(terrain))}>
        <Wind time={1} />
        <GrassLayer fadeDistance={25} cardsFrom={12} shader={{ color: 'color.b += 0.2 * along;' }} />
        <Foliage type="fern" density={0.1} population={{ technique: 'grid' }} fadeDistance={25} />
        <Foliage type="rock" density={0.02} population={{ technique: 'grid' }} fadeDistance={25} />
        <Foliage type="birch" density={0.002} population={{ technique: 'grid' }} fadeDistance={300} />
        <TerrainLayer preset="sand" areas={[{ center: [-3, -1], radius: 1.5 }]} />
        <Water areas={[{ center: [6, -12], radius: 6 }]} />
        <Trample radius={1} />
      </Terrain>
    </Canvas>,
  )
}
