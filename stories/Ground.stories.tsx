import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer, WalkControls, type TerrainProps } from 'sward'
import { TILE_LEGEND, TileOutlines } from './parts/TileOutlines'
import { TileStats } from './parts/TileStats'
import { valley } from './parts/valley'
import { ORBIT_HINT, WALK_HINT, type Story } from './support'

export default { title: 'Ground' } satisfies Meta

/**
 * Endless mountains, a new range for each `seed`. Look at the woods and the snow: `shelter` draws both along the gullies.
 */
export const Mountains: Story<TerrainProps> = {
  args: { seed: 1 },
  parameters: { propsOf: 'Terrain', stage: { hour: 15, far: 10_000 }, hint: WALK_HINT },
  render: (args) => (
    <Terrain mountains {...args}>
      <GrassLayer rule={{ height: [-Infinity, 650], ragged: { height: 80 }, feather: { height: 150 } }} />
      <Foliage type="spruce" rule={{ height: [40, 420], slope: [8, 44], shelter: 120, ragged: { height: 40 } }} />
      <TerrainLayer name="snow" color="white" rule={{ height: [850, Infinity], slope: [0, 52], shelter: -250 }} />
      <WalkControls pitch={5} />
    </Terrain>
  ),
}

/** A valley from a 16-bit PNG. Look up at the slopes: a `rule` lays scree wherever they are steeper than 40°. */
export const Heightmap: Story<TerrainProps> = {
  args: { size: 1024, heightRange: [0, 200] },
  parameters: { propsOf: 'Terrain', props: ['datum'], hint: WALK_HINT },
  render: (args) => (
    <Terrain heightmap={valley} {...args}>
      <TerrainLayer name="pasture">
        <GrassLayer />
        <Foliage type="fern" />
        <Foliage type="flower" />
        <Foliage type="shrub" />
      </TerrainLayer>
      <TerrainLayer name="scree" color="#7d786e" rule={{ slope: [40, 90], feather: { slope: 10 } }} />
      <WalkControls start={[30.2, 200.3]} yaw={10} pitch={3} />
    </Terrain>
  ),
}

/**
 * The outlines of the tiles that are drawn, read with `useTiles`. Walk, and watch large tiles split as you come near.
 */
export const Tiles: Story<{ outline: string; viewBias?: number }> = {
  args: { outline: 'grass' },
  argTypes: {
    outline: { description: 'Whose tiles to outline.', control: 'inline-radio', options: ['ground', 'grass', 'fern'] },
  },
  parameters: {
    propsOf: 'Terrain',
    props: ['viewBias'],
    legend: TILE_LEGEND,
    stage: { hour: 10.5 },
    hint: WALK_HINT,
  },
  render: ({ outline, viewBias }) => (
    <Terrain viewBias={viewBias}>
      <GrassLayer />
      <Foliage type="fern" />
      <TileOutlines of={outline} />
      <TileStats />
      <WalkControls eyeHeight={6} pitch={-20} yaw={25} speed={8} />
    </Terrain>
  ),
}

/**
 * With `drawGround={false}`, a patch of plants grows on a floor that you draw yourself. It ends exactly at its `size`.
 */
export const OwnFloor: Story = {
  parameters: { stage: { camera: [7, 4, 9.5], haze: 0.7, shadowDistance: 30 }, hint: ORBIT_HINT },
  render: () => (
    <>
      <mesh rotation-x={-Math.PI / 2} position-y={-0.3} receiveShadow>
        <circleGeometry args={[400]} />
        <meshStandardMaterial color="#b9b2a4" />
      </mesh>
      <mesh position-y={-0.17} castShadow receiveShadow>
        <boxGeometry args={[10.7, 0.3, 10.7]} />
        <meshStandardMaterial color="#8f8778" />
      </mesh>
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[10, 10]} />
        <meshStandardMaterial color="#2f3a16" />
      </mesh>
      <Terrain height={0} size={10} drawGround={false}>
        <GrassLayer density={300} castShadow />
        <Foliage type="flower" density={1.5} population={{ technique: 'grid' }} />
      </Terrain>
      <OrbitControls target={[0, -1, 0]} maxPolarAngle={1.3} />
    </>
  ),
}
