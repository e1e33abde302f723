import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer, WalkControls, Water, type Point, type WaterProps } from 'sward'
import { CatmullRomCurve3, Vector3 } from 'three'
import { WALK_HINT, type Story } from './support'

export default { title: 'Roads and water' } satisfies Meta

/** Rounds the corners of a path that is written as "x,z x,z …". */
function curve(stops: string): Point[] {
  const points = stops.split(' ').map((stop) => new Vector3(Number(stop.split(',')[0]), 0, Number(stop.split(',')[1])))
  return new CatmullRomCurve3(points).getPoints(8 * points.length).map(({ x, z }) => [x, z])
}

const ROAD = curve('330,-250 250,-330 262,-410 205,-462 120,-478 78,-505 110,-528 190,-516 232,-532 205,-560 130,-575 128,-612 215,-625')
const RIVER = curve('190,-800 120,-735 70,-690 48,-630 20,-585 38,-535 8,-490 35,-450 62,-425 90,-370')
const LAKE = [{ center: [115, -355] as const, radius: 88 }]

/**
 * A road climbs the hill at no more than 10°, past a river that feeds a lake. The road and the water shape the ground,
 * and `shore` rules place the gravel and the reeds. Turn `mirror` off to see the reflection that needs no second pass.
 */
export const Valley: Story<WaterProps> = {
  args: { mirror: true },
  parameters: { propsOf: 'Water', props: ['color', 'clarity', 'ripples'], stage: { hour: 15.5, far: 10_000 }, hint: WALK_HINT },
  render: (args) => (
    <Terrain mountains seed={1}>
      <GrassLayer rule={{ height: [-50, 750] }} />
      <Foliage type="flower" />
      <Foliage type="spruce" rule={{ height: [22, 500], slope: [0, 42], ragged: { height: 25 } }} />
      <Foliage type="birch" density={0.004} rule={{ shore: [0.5, 3] }} />
      <TerrainLayer name="snow" preset="snow" rule={{ height: [850, 2000], slope: [0, 55], shelter: -250 }} />
      <TerrainLayer name="gravel" preset="gravel" rule={{ shore: [-3, -0.1], feather: { shore: 0.3 } }} />
      <TerrainLayer name="shallows" hides={false} rule={{ shore: [-0.6, 0.15] }}>
        <Foliage type="reed" population={{ technique: 'cluster', clusterDistance: 16, maxClusterRadius: 8 }} fadeDistance={260} />
        <Foliage type="rock" />
      </TerrainLayer>
      <TerrainLayer name="verge" hides={['spruce', 'birch']} areas={[{ path: ROAD, width: 34 }]} />
      <TerrainLayer name="road" preset="gravel" color="#b3a58c" areas={[{ path: ROAD, width: 5, grade: true }]} />
      <Water path={RIVER} width={[4, 10]} />
      <Water areas={LAKE} {...args} />
      <WalkControls start={[82, -262]} yaw={-4} pitch={-3} eyeHeight={9} fly />
    </Terrain>
  ),
}
