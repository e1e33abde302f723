import { Canvas } from '@react-three/fiber'
import { createRef } from 'react'
import { createRoot } from 'react-dom/client'
import { Scatter, Terrain, type TerrainHandle } from 'sward'
import { Brush } from 'sward/editor'

// An app that saves every edit, and opens with what it saved.
const saved = sessionStorage.getItem('edits')
const terrain = createRef<TerrainHandle>()

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas frameloop="demand" camera={{ position: [0.1, 12, 4], far: 40 }} style={{ width: 128, height: 128 }}>
    <Terrain
      ref={terrain}
      seed={3}
      drawGround={false}
      workers={0}
      edits={saved ? Uint8Array.from(JSON.parse(saved)) : undefined}
      onEdit={() => sessionStorage.setItem('edits', JSON.stringify([...terrain.current.saveEdits()]))}
      onReady={(handle) => Object.assign(window, { terrain: handle })}
    >
      <Scatter name="posts" density={3} fadeDistance={20}>
        {() => null}
      </Scatter>
      <Brush mode="erase" radius={1.5} />
    </Terrain>
  </Canvas>,
)
