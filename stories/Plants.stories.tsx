import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { useState } from 'react'
import { Foliage, GrassLayer, Scatter, Terrain, WalkControls, type SpeciesName, type SurveyedPoint } from 'sward'
import type { Group } from 'three'
import { Caption } from './parts/Caption'
import { HayBales } from './parts/HayBales'
import { ORBIT_HINT, WALK_HINT, type Story } from './support'

export default { title: 'Plants' } satisfies Meta

type Triple = [x: number, y: number, z: number]

const row = (count: number, gap: number, [x, y, z]: Triple): SurveyedPoint[] =>
  Array.from({ length: count }, (_, variant) => ({
    position: [x + (variant - (count - 1) / 2) * gap, y, z - (y === 0 ? (variant % 2) * gap * 0.6 : 0)],
    variant,
    scale: 1,
  }))

/** Where each plant stands, how many variants it has, and the metres between them. */
const EXHIBITS: Partial<Record<SpeciesName, [at: Triple, variants: number, gap: number]>> = {
  reed: [[-3.9, 0, -1.4], 2, 0.6],
  camellia: [[-1.8, 0, -1.2], 2, 1.1],
  shrub: [[0.8, 0, -1.2], 2, 1.1],
  moss: [[3.9, 0.85, -1.9], 2, 0.55],
  vine: [[2.8, 2.7, -1], 3, 0.45],
  fern: [[-2.5, 0, 1.7], 3, 0.7],
  flower: [[-0.5, 0, 1.9], 4, 0.28],
  leaves: [[0.95, 0, 1.9], 3, 0.4],
  thorn: [[-2.4, 0, -4], 2, 1.8],
  taro: [[0.9, 0, -4], 2, 1.3],
  lupin: [[-4.2, 0, 0.9], 2, 0.5],
  heather: [[-1.2, 0, 3.3], 3, 0.7],
  cottongrass: [[0.9, 0, 3.3], 1, 0],
  rock: [[2.7, 0, 1.7], 3, 0.65],
}

function Exhibition() {
  const [stand, setStand] = useState<Group | null>(null)
  return (
    <>
      <group ref={setStand}>
        <mesh rotation-x={-Math.PI / 2} receiveShadow>
          <planeGeometry args={[400, 400]} />
          <meshStandardMaterial color="#8a7f6c" />
        </mesh>
        <mesh position={[3.4, 1.35, -2.05]} castShadow receiveShadow>
          <boxGeometry args={[2.2, 2.7, 0.3]} />
          <meshStandardMaterial color="#b5ad9f" />
        </mesh>
        <mesh position={[3.4, 2.8, -1.45]} castShadow receiveShadow>
          <boxGeometry args={[2.4, 0.2, 1.6]} />
          <meshStandardMaterial color="#b5ad9f" />
        </mesh>
      </group>
      <Terrain surface={stand}>
        {Object.entries(EXHIBITS).map(([type, [[x, y, z], variants, gap]]) => (
          <group key={type}>
            <Foliage
              type={type as SpeciesName}
              population={{ technique: 'points', points: row(variants, gap, [x, y, z]) }}
            />
            <Caption at={y === 0 ? [x, 0, z + 0.7] : [x, y > 2 ? y + 0.4 : y - 0.45, z]}>{type}</Caption>
          </group>
        ))}
      </Terrain>
    </>
  )
}

/**
 * Every variant of the small built-in plants, labelled with its `type`. Moss grows on walls, and vines hang from ceilings.
 */
export const Gallery: Story = {
  parameters: { stage: { hour: 10.5, camera: [0, 2.6, 6.6], haze: 0.7, shadowDistance: 20 }, hint: ORBIT_HINT },
  render: () => (
    <>
      <Exhibition />
      <OrbitControls target={[0, 0.7, 0]} maxPolarAngle={1.6} zoomToCursor />
    </>
  ),
}

/** `<Scatter>` places the hay bales, and your own JSX draws them. The grass keeps out of their footprints. */
export const ScatteredJsx: Story = {
  name: 'Scatter',
  parameters: { stage: { hour: 17.2, north: 120, haze: 0.5 }, hint: WALK_HINT },
  render: () => (
    <Terrain seed={2}>
      <GrassLayer height={0.25} avoid="bale" />
      <Scatter
        name="bale"
        density={0.005}
        minSpacing={5}
        footprint={0.6}
        scale={[0.95, 1.05]}
        variants={[3, 2, 1]}
        fadeDistance={260}
      >
        {(plants) => <HayBales plants={plants} />}
      </Scatter>
      <WalkControls pitch={2} />
    </Terrain>
  ),
}
