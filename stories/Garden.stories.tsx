import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import type { ReactNode } from 'react'
import { Foliage, GrassLayer, Terrain, TerrainLayer, Wind, type GrassLayerProps, type Point } from 'sward'
import { useGardenSite } from './parts/gardenSite'
import { ORBIT_HINT, type Story } from './support'

export default { title: 'Garden' } satisfies Meta

/** Points on a circle around [0, z], between two angles in degrees from +X toward −Z. */
function arc(z: number, radius: number, from: number, to: number): Point[] {
  return Array.from({ length: 25 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / 24) * Math.PI) / 180
    return [radius * Math.cos(angle), z - radius * Math.sin(angle)]
  })
}

const along = (path: Point[], spacing: number, offset?: [number, number]) =>
  ({ technique: 'along', path, spacing, offset }) as const
const drifts = (radius: number, clusterDistance: number) =>
  ({ technique: 'cluster', minClusterRadius: radius / 2, maxClusterRadius: radius, clusterDistance }) as const

const EVEN = { technique: 'grid' } as const
const EAST_HEDGE: Point[] = [[14.4, 14.4], ...arc(-10, 14.4, 0, 83)]
const WEST_HEDGE = EAST_HEDGE.map(([x, z]): Point => [-x, z])
const AVENUE = [-31, -130].map((z): Point => [0, z])
const BORDERS = [-13, 13].map((x) => ({ path: [-10, 12].map((z): Point => [x, z]), width: 2.4 }))
const PARK = { polygon: arc(0, 700, 0, 360), holes: [arc(-45, 62, 0, 360).map(([x, z]): Point => [0.45 * x, 1.6 * z])] }

/** The glTF has meshes named meadow, lawn, path, beds and terrace. The last three simply lie on the lawn. */
function Site({ children }: { children: ReactNode }) {
  const site = useGardenSite()
  return (
    <>
      <primitive object={site} />
      <Terrain surface={site} seed={3}>
        {children}
      </Terrain>
    </>
  )
}

/**
 * A garden on a glTF site. `on` keeps each layer to its meshes, and nothing grows through the path or the terrace. Circle
 * the lawn: each stripe is light from one end and dark from the other.
 */
export const Garden: Story<GrassLayerProps> = {
  args: { stripes: { width: 1.1 } },
  parameters: { propsOf: 'GrassLayer', props: ['height'], stage: { camera: [1.1, 3.4, 16.5] }, hint: ORBIT_HINT },
  render: (args) => (
    <>
      <Site>
        <Wind strength={0.3} />
        <TerrainLayer name="park" on="meadow">
          <GrassLayer name="meadow" />
          <Foliage type="beech" name="avenue" population={along(AVENUE, 11, [-7.5, 7.5])} scale={[0.6, 0.68]} />
          <Foliage type="oak" areas={[PARK]} density={0.004} />
        </TerrainLayer>
        <TerrainLayer name="lawn" on="lawn">
          <GrassLayer preset="lawn" {...args} />
          <Foliage type="hedge" name="east" population={along(EAST_HEDGE, 1.5)} scale={1.7} />
          <Foliage type="hedge" name="west" population={along(WEST_HEDGE, 1.5)} scale={1.7} />
        </TerrainLayer>
        <TerrainLayer name="path" on="path" preset="gravel" color="#bba680" />
        <TerrainLayer name="beds" on="beds" preset="soil" color="#4f3c2b">
          <Foliage type="hedge" name="box" population={along(arc(0, 2.55, 0, 360), 0.42)} scale={0.45} />
          <Foliage type="camellia" areas={BORDERS} density={0.9} minSpacing={0.8} scale={[1, 1.5]} />
          <Foliage type="shrub" density={3} minSpacing={0.45} scale={[0.35, 0.6]} population={EVEN} avoid="box" />
          <Foliage type="flower" density={16} scale={[0.9, 1.5]} population={drifts(1.4, 1.8)} avoid="box" />
        </TerrainLayer>
      </Site>
      <OrbitControls target={[-0.4, 0.6, -4]} maxPolarAngle={1.53} />
    </>
  ),
}
