import { Float, OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { useEffect, useMemo, useRef, type ReactNode } from 'react'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import type { BufferGeometry, Mesh } from 'three'
import { caveShape, islandShape } from './parts/rockShapes'
import { StoneMaterial } from './parts/StoneMaterial'
import { ORBIT_HINT, type Story } from './support'

export default { title: 'Surface' } satisfies Meta

/** A mesh of your own, and the plants that grow on it. */
function Overgrown({ shape, children }: { shape(): BufferGeometry; children: ReactNode }) {
  const rock = useRef<Mesh>(null)
  const geometry = useMemo(() => shape(), [shape])
  useEffect(() => () => geometry.dispose(), [geometry])
  return (
    <>
      <mesh ref={rock} geometry={geometry} castShadow receiveShadow>
        <StoneMaterial />
      </mesh>
      <Terrain surface={rock}>{children}</Terrain>
    </>
  )
}

/**
 * A mesh of your own as the `surface`. `facing` sorts the plants: grass and ferns on the floor, moss on the walls,
 * vines from the ceiling.
 */
export const Cave: Story = {
  parameters: {
    stage: { hour: 17.2, north: 120, camera: [-0.5, 1.6, 1], shadowDistance: 45 },
    hint: 'Drag to look around',
  },
  render: () => (
    <>
      <Overgrown shape={caveShape}>
        <GrassLayer height={0.35} density={200} facing={{ type: 'ground', maxSlope: 35, softness: 15 }} />
        <Foliage
          type="fern"
          density={1.2}
          population={{ technique: 'cluster', maxClusterRadius: 1.5, clusterDistance: 4 }}
        />
        <Foliage
          type="moss"
          density={30}
          scale={[0.6, 1.4]}
          population={{ technique: 'cluster', minClusterRadius: 1, maxClusterRadius: 2.2, clusterDistance: 3 }}
          facing={{ type: 'wall', minSlope: 35, maxSlope: 125 }}
        />
        <Foliage type="vine" />
      </Overgrown>
      {/* The light that the sunlit floor would throw back. */}
      <pointLight position={[0.5, 0.3, -8]} color="#fff0d4" intensity={5.5} decay={0.55} />
      <Terrain seed={13} position={[0, -0.5, -12]}>
        <GrassLayer />
        <TerrainLayer
          areas={[
            {
              path: [
                [0, 6],
                [0, 26],
              ],
              width: 14,
              level: 0,
              feather: 6,
            },
          ]}
        />
      </Terrain>
      <OrbitControls target={[-0.55, 1.65, 0]} enableZoom={false} rotateSpeed={-0.4} />
    </>
  ),
}

/** The plants follow their `surface` as it moves, with no tile rebuilt. Look underneath for the vines. */
export const FloatingIsland: Story = {
  parameters: { stage: { hour: 10.5, camera: [6.5, 3, 11.5], shadowDistance: 35 }, hint: ORBIT_HINT },
  render: () => (
    <>
      <Float speed={1.5} rotationIntensity={0.5} floatIntensity={3}>
        <Overgrown shape={islandShape}>
          <GrassLayer density={220} facing={{ type: 'ground', maxSlope: 45 }} />
          <Foliage type="flower" population={{ technique: 'cluster', maxClusterRadius: 2, clusterDistance: 4 }} />
          <Foliage
            type="camellia"
            population={{
              technique: 'points',
              points: [
                [-2, -1.5],
                [-0.8, -2.6],
              ],
            }}
            scale={[1.4, 1.9]}
          />
          <Foliage
            type="rock"
            population={{
              technique: 'points',
              points: [
                [2, 0],
                [2.8, 0.9],
              ],
            }}
          />
          <Foliage type="vine" density={4} facing={{ type: 'ceiling', maxSlope: 80 }} />
        </Overgrown>
      </Float>
      {/* The light that the clouds below would throw back. */}
      <directionalLight position={[1, -2, 2]} color="#ffeedd" intensity={1.6} />
      <OrbitControls target={[0, -0.7, 0]} />
    </>
  ),
}
