import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { TileOutlines } from './parts/TileOutlines'
import { TileStats } from './parts/TileStats'
import { Stage, WALK_HINT, Walker } from './support'

export default { title: 'Ground' } satisfies Meta

/** A 16-bit PNG, with a rule that lays scree over the steep slopes. */
export const Heightmap: StoryObj = {
  render: () => (
    <Stage haze={0.0007} hint={WALK_HINT}>
      <Terrain heightmap="/valley.png" size={1024} heightRange={[0, 200]}>
        <TerrainLayer name="pasture">
          <GrassLayer />
          <Foliage type="fern" />
          <Foliage type="flower" />
          <Foliage type="shrub" />
        </TerrainLayer>
        <TerrainLayer name="scree" color="#7d786e" rule={{ slope: [40, 90], feather: { slope: 10 } }} />
        <Walker start={[30.2, 200.3]} yaw={10} pitch={3} />
      </Terrain>
    </Stage>
  ),
}

/** The tiles that are drawn, coloured by level, read from the store with `useTiles`. */
export const Tiles: StoryObj<{ show: 'ground' | 'grass' | 'fern'; viewBias: number }> = {
  args: { show: 'grass', viewBias: 0 },
  argTypes: {
    show: { control: 'inline-radio', options: ['ground', 'grass', 'fern'] },
    viewBias: { control: { type: 'range', min: 0, max: 0.9, step: 0.05 } },
  },
  render: ({ show, viewBias }) => (
    <Stage time="noon" hint={WALK_HINT}>
      <Terrain viewBias={viewBias}>
        <GrassLayer />
        <Foliage type="fern" />
        <TileOutlines plant={show === 'ground' ? undefined : show} />
        <TileStats />
        <Walker eyeHeight={6} pitch={-20} yaw={25} speed={8} />
      </Terrain>
    </Stage>
  ),
}

/** `drawGround={false}` grows a patch on a floor that you draw yourself. */
export const OwnFloor: StoryObj = {
  render: () => (
    <Stage camera={[7, 4, 9.5]} haze={0.012} shadowReach={16}>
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
    </Stage>
  ),
}
