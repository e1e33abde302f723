import type { Meta } from '@storybook/react-vite'
import { CloudShadows, Foliage, GrassLayer, Terrain, TerrainLayer, WalkControls, Wind, type Point } from 'sward'
import { CatmullRomCurve3, Vector3 } from 'three'
import { valley } from './parts/valley'
import { WALK_HINT, type Story } from './support'

export default { title: 'Showcase' } satisfies Meta

/** Rounds a path's corners. `stops` are its x and z in turn. */
function winding(...stops: number[]): Point[] {
  const points = Array.from({ length: stops.length / 2 }, (_, at) => new Vector3(stops[2 * at], 0, stops[2 * at + 1]))
  return new CatmullRomCurve3(points).getPoints(8 * points.length).map(({ x, z }) => [x, z])
}

const clusters = (minClusterRadius: number, maxClusterRadius: number, clusterDistance: number) =>
  ({ technique: 'cluster', minClusterRadius, maxClusterRadius, clusterDistance }) as const

const VALLEY_PATH = winding(
  60,
  260,
  42,
  222,
  31.5,
  201,
  30.5,
  193,
  26,
  184,
  29,
  168,
  44,
  140,
  40,
  90,
  5,
  20,
  -45,
  -60,
  -70,
  -160,
)

/**
 * Six layers on one heightmap. Rules of height and slope place the woods, heath, crags and snow, and a path winds
 * through the pasture.
 */
export const AlpineValley: Story = {
  parameters: { hint: WALK_HINT },
  render: () => (
    <Terrain heightmap={valley} size={1024} heightRange={[0, 260]} seed={4}>
      <CloudShadows size={900} coverage={0.12} strength={0.65} />
      <TerrainLayer name="woods" rule={{ height: [24, 150], feather: { height: 12 } }}>
        <Foliage
          type="spruce"
          threshold={1}
          population={{ technique: 'stands', cover: 0.5, size: 110 }}
          minSpacing={2.4}
          scale={[0.65, 1]}
        />
      </TerrainLayer>
      <TerrainLayer name="pasture">
        <GrassLayer height={0.38} avoid="rock" facing={{ type: 'ground', maxSlope: 44 }} />
        <Foliage type="flower" density={7} scale={[0.7, 1.05]} population={clusters(2, 5, 8)} />
        <Foliage type="fern" />
        <Foliage type="rock" />
      </TerrainLayer>
      <TerrainLayer
        name="heath"
        color="#6f7043"
        rule={{ height: [125, 300], slope: [0, 38], feather: { height: 60, slope: 10 } }}
      />
      <TerrainLayer name="crags" rule={{ height: [120, 300], slope: [30, 90], feather: { height: 50, slope: 10 } }} />
      <TerrainLayer
        name="snow"
        color="#eef2f7"
        rule={{ height: [178, 300], slope: [0, 43], feather: { height: 22, slope: 6 } }}
      />
      <TerrainLayer name="path" color="#94836a" areas={[{ path: VALLEY_PATH, width: 1.3, feather: 0.7 }]}>
        <Foliage
          name="pebbles"
          type="rock"
          population={{ technique: 'noise', base: -50, amplitude: 130, frequency: 0.9, maxDensity: 30 }}
          scale={{ horizontal: [0.02, 0.07], vertical: [0.015, 0.04] }}
          tint="#fff0d8"
          fadeDistance={16}
        />
      </TerrainLayer>
      <WalkControls start={[31.3, 200.3]} yaw={12} pitch={2} />
    </Terrain>
  ),
}

/**
 * The `savanna` preset against a low sun. Watch the gusts cross the grass and the acacias.
 */
export const SavannaAtDusk: Story = {
  parameters: { stage: { hour: 18.1, north: 63 }, hint: WALK_HINT },
  render: () => (
    <Terrain hills={{ height: 7, scale: 260 }} seed={11}>
      <Wind strength={0.65} direction={[1, 0.2]} />
      <GrassLayer preset="savanna" />
      <Foliage type="acacia" density={0.0005} />
      <Foliage type="shrub" tint="#c9a870" population={clusters(2, 5, 55)} />
      <WalkControls start={[0, 0.4]} yaw={8} pitch={1} />
    </Terrain>
  ),
}

/** Ferns and grass grow in patches of noise, among leaves, moss and rocks. With `avoid`, no fern stands in a trunk. */
export const FernForestFloor: Story = {
  parameters: { stage: { hour: 9.5, north: -110, haze: 0.85 }, hint: WALK_HINT },
  render: () => (
    <Terrain hills={{ height: 6, scale: 60 }} seed={6}>
      <Wind strength={0.25} />
      <TerrainLayer name="humus" color="#5c4a32">
        <Foliage type="beech" density={0.009} population={{ technique: 'grid' }} minSpacing={3.5} fadeDistance={400} />
        <Foliage type="deadwood" fadeDistance={100} />
        <Foliage
          type="fern"
          population={{ technique: 'noise', base: -2.6, amplitude: 6.2, frequency: 0.2, maxDensity: 1.1 }}
          scale={[0.7, 1.4]}
          avoid="beech"
        />
        <Foliage type="leaves" density={5} population={{ technique: 'grid' }} fadeDistance={25} />
        <Foliage type="moss" density={8} facing={{ type: 'ground' }} population={clusters(0.4, 1.2, 4)} />
        <Foliage type="rock" tint="#a9b78e" />
        <GrassLayer
          height={0.3}
          population={{ technique: 'noise', base: -330, amplitude: 700, frequency: 0.45, maxDensity: 120 }}
          fadeDistance={60}
        />
      </TerrainLayer>
      <WalkControls start={[0, 0.4]} yaw={-42} pitch={-6} eyeHeight={1.6} />
    </Terrain>
  ),
}

/** The `painted` preset, whose broad blades take their colour from one map. The shadows of clouds drift over it. */
export const PaintedHills: Story = {
  parameters: { stage: { hour: 10.5 }, hint: WALK_HINT },
  render: () => (
    <Terrain hills={{ height: 24, scale: 130 }} seed={13}>
      <Wind strength={0.7} />
      <CloudShadows coverage={0.3} strength={0.6} />
      <GrassLayer preset="painted" fadeDistance={160} />
      <Foliage type="flower" variants={[2, 0, 0, 1]} scale={[1, 1.3]} population={clusters(1, 3, 14)} />
      <Foliage type="oak" density={0.004} population={clusters(5, 22, 90)} minSpacing={5} />
      <WalkControls start={[0, 0.4]} pitch={-2} eyeHeight={2.2} />
    </Terrain>
  ),
}
