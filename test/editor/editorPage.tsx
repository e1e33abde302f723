import { Canvas } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import { Scatter, Terrain } from 'sward'
import { TerrainControls } from 'sward/editor'

// An app with an editor, for tests that need a page of their own. It draws nothing, so it starts quickly.
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas frameloop="never" style={{ width: 16, height: 16 }}>
    <Terrain ref={(terrain) => void Object.assign(window, { terrain })} size={8} drawGround={false} workers={0}>
      <Scatter name="posts" density={3} fadeDistance={5}>
        {() => null}
      </Scatter>
      <TerrainControls storageKey="tabs" />
    </Terrain>
  </Canvas>,
)
