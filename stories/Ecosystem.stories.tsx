import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { Clearing, Foliage, GrassLayer, Terrain, TerrainLayer, type Population } from 'sward'
import { Cabin } from './parts/Cabin'
import { Caption } from './parts/Caption'
import { DraggableRoad } from './parts/DraggableRoad'
import { ORBIT_HINT, type Story } from './support'

export default { title: 'Ecosystem' } satisfies Meta

function clusters(minClusterRadius: number, maxClusterRadius: number, clusterDistance: number, falloff: number) {
  return { technique: 'cluster', minClusterRadius, maxClusterRadius, clusterDistance, falloff } as const
}

/**
 * The four clustered plants of the Ember client's foliage example, over short turf. Move the road: it hides the plants
 * under it, and no other plant moves.
 */
export const EmberRoad: Story = {
  parameters: {
    stage: { camera: [4, 7, 21] },
    hint: 'Drag a ball to move the road, or the ground to look around',
  },
  render: () => (
    <>
      <Terrain seed={3}>
        <TerrainLayer name="grass">
          <GrassLayer name="turf" height={0.22} />
          <GrassLayer
            name="bittergrass"
            height={0.8}
            density={60}
            color="#5c6b22"
            tipColor="#c5bd62"
            population={clusters(2, 10, 25, 0.3)}
          />
          <Foliage type="fern" density={2} scale={[0.7, 2]} population={clusters(1, 3, 30, 0.7)} />
          <Foliage type="camellia" density={1} scale={[0.8, 2]} population={clusters(2, 5, 40, 0.7)} />
          <Foliage type="leaves" density={2} scale={[0.5, 1.2]} population={clusters(2, 5, 35, 0.7)} />
        </TerrainLayer>
        <DraggableRoad
          through={[
            [-14, 50],
            [1, 9],
            [7, -2],
            [-5, -16],
            [4, -38],
            [-20, -120],
          ]}
        />
      </Terrain>
      <OrbitControls makeDefault maxPolarAngle={1.45} />
    </>
  ),
}

const BEDS: Record<string, (x: number, z: number) => Population> = {
  grid: () => ({ technique: 'grid' }),
  'grid, jitter 0': () => ({ technique: 'grid', jitter: 0, spacing: [0.8, 0.125] }),
  cluster: () => clusters(0.35, 0.65, 2, 0),
  noise: () => ({ technique: 'noise', base: -200, amplitude: 400, frequency: 0.7, maxDensity: 40 }),
  points: (x, z) => ({
    technique: 'points',
    points: Array.from({ length: 150 }, (_, step) => {
      const turn = 1.5 * Math.sqrt(step + 1)
      return [x + 0.125 * turn * Math.cos(turn), z + 0.125 * turn * Math.sin(turn)] as const
    }),
  }),
  function: (x, z) => (atX, atZ) => Number(Math.abs(Math.abs(atX - x) - Math.abs(atZ - z)) < 0.4),
}

/** One bed of flowers for each `population` technique, named on its label. Each bed is a layer with an exact edge. */
export const Populations: Story = {
  parameters: { stage: { hour: 10.5, camera: [0, 12, 7.5], shadowDistance: 35 }, hint: ORBIT_HINT },
  render: () => (
    <>
      <Terrain height={0} quality="high">
        <GrassLayer height={0.14} />
        {Object.entries(BEDS).map(([name, populationAt], index) => {
          const [x, z] = [((index % 3) - 1) * 6.2, Math.floor(index / 3) * 6.4 - 3.8]
          const polygon = [
            [x - 2.6, z - 2.6],
            [x + 2.6, z - 2.6],
            [x + 2.6, z + 2.6],
            [x - 2.6, z + 2.6],
          ] as const
          return (
            <TerrainLayer key={name} name={name} color="#4a3828" areas={[{ polygon, feather: 0 }]}>
              <Foliage
                name={name}
                type="flower"
                density={name.startsWith('grid') ? 10 : 45}
                scale={{ horizontal: 1.15, vertical: 0.7 }}
                variants={[0, 1, 2, 3].map((variant) => Number(variant === index % 4))}
                population={populationAt(x, z)}
              />
              <Caption at={[x, 0, z + 2.75]}>{name}</Caption>
            </TerrainLayer>
          )
        })}
      </Terrain>
      <OrbitControls maxPolarAngle={1.5} />
    </>
  ),
}

/**
 * No plant grows in the footprint of the meshes inside a `<Clearing>`. Turn the cabin, and the bare patch follows it.
 */
export const AroundACabin: Story<{ margin: number; rotation: number }> = {
  name: 'Clearing',
  args: { margin: 0.3, rotation: 0.35 },
  argTypes: {
    rotation: {
      description: "The cabin's `rotation-y`, in radians.",
      control: { type: 'range', min: -3.15, max: 3.15, step: 0.05 },
    },
  },
  parameters: { propsOf: 'Clearing', stage: { hour: 10.5, camera: [7, 4, 10], shadowDistance: 40 }, hint: ORBIT_HINT },
  render: ({ margin, rotation }) => (
    <>
      <Terrain seed={13} hills={{ height: 8 }}>
        <GrassLayer />
        <Foliage type="flower" />
        <Foliage type="fern" />
        <Foliage type="camellia" />
        <Clearing margin={margin}>
          <Cabin rotation-y={rotation} />
        </Clearing>
      </Terrain>
      <OrbitControls target={[0, 1.3, 1]} maxPolarAngle={1.5} />
    </>
  ),
}
