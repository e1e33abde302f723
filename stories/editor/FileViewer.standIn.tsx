import { OrbitControls } from '@react-three/drei'
import { Canvas } from '@react-three/fiber'
import { useState } from 'react'
import { GrassLayer, Terrain } from 'sward'

/** Opens a heightmap, which is one of the kinds of file that the story opens. `sward/formats` reads the others. */
export function FileViewer() {
  const [file, setFile] = useState<File>()
  return (
    <>
      <input
        type="file"
        style={{ position: 'absolute', zIndex: 1 }}
        onChange={({ target }) => setFile(target.files?.[0])}
      />
      <Canvas camera={{ position: [0, 25, 60] }} style={{ height: '100vh' }}>
        <color attach="background" args={['#c9ddee']} />
        <hemisphereLight args={['#cfe0fa', '#5f5a3c', 1.4]} />
        <directionalLight position={[50, 35, -30]} intensity={3.6} />
        <Terrain heightmap={file} size={200}>
          <GrassLayer />
        </Terrain>
        <OrbitControls />
      </Canvas>
    </>
  )
}
