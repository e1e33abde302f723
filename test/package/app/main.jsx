import { Canvas } from '@react-three/fiber'
import { StrictMode, Suspense } from 'react'
import { createRoot } from 'react-dom/client'
import { Foliage, GrassLayer, Terrain } from 'sward'

const root = createRoot(document.getElementById('root'))

/** Renders the README's scene, or part of it, and leaves `fiber` and `terrain` on the window for the test. */
window.show = ({ ground, grass, ferns }) =>
  new Promise((resolve) => {
    root.render(
      <StrictMode>
        <Canvas
          key={`${grass} ${ferns}`}
          frameloop="never"
          camera={{ fov: 50, far: 2000 }}
          gl={{ antialias: false, preserveDrawingBuffer: true }}
          onCreated={(state) => (window.fiber = state)}
        >
          <color attach="background" args={['skyblue']} />
          <hemisphereLight />
          <directionalLight position={[3, 5, 2]} intensity={2} />
          <Suspense>
            <Terrain
              {...ground}
              ref={(handle) => {
                if (!handle) return
                window.terrain = handle
                // StrictMode attaches the ref a second time before the next task.
                setTimeout(resolve)
              }}
            >
              {grass && <GrassLayer />}
              {ferns && <Foliage type="fern" />}
            </Terrain>
          </Suspense>
        </Canvas>
      </StrictMode>,
    )
  })
