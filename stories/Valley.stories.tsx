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

const ROAD = curve(
  '330,-250 250,-330 262,-410 205,-462 120,-478 78,-505 110,-528 190,-516 232,-532 205,-560 130,-575 128,-612 215,-625',
)
const RIVER = curve('190,-800 120,-735 70,-690 48,-630 20,-585 38,-535 8,-490 35,-450 62,-425 80,-370')
const LAKE = [
  {
    polygon: curve(
      '60,-272 5,-292 -22,-340 30,-362 52,-408 105,-398 140,-372 200,-388 222,-335 172,-318 150,-280 105,-284 60,-272',
    ),
    holes: [curve('128,-338 142,-350 158,-342 146,-330 128,-338')],
  },
]

/**
 * A road climbs the hill at no more than 10°, past a river that feeds a lake. The road and the water shape the ground,
 * and `shore` rules place the gravel and the reeds. The lake reflects the land with no second pass; `mirror` adds the trees.
 */
export const Valley: Story<WaterProps> = {
  parameters: {
    propsOf: 'Water',
    props: ['color', 'clarity', 'ripples', 'mirror'],
    stage: { hour: 15.5, far: 10_000 },
    hint: WALK_HINT,
  },
  render: (args) => (
    <Terrain mountains seed={1}>
      <GrassLayer rule={{ height: [-50, 750] }} />
      <Foliage type="flower" />
      <Foliage type="spruce" rule={{ height: [12, 500], slope: [0, 42], ragged: { height: 25 } }} />
      <Foliage
        type="birch"
        density={0.005}
        population={{ technique: 'cluster', maxClusterRadius: 22, clusterDistance: 55 }}
        rule={{ shore: [0.3, 4] }}
      />
      <TerrainLayer name="snow" preset="snow" rule={{ height: [850, 2000], slope: [0, 55], shelter: -250 }} />
      <TerrainLayer name="gravel" preset="gravel" rule={{ shore: [-3, -0.1], feather: { shore: 0.3 } }} />
      <TerrainLayer name="shallows" hides={false} rule={{ shore: [-0.6, 0.15] }}>
        <Foliage
          type="reed"
          population={{ technique: 'cluster', clusterDistance: 16, maxClusterRadius: 8 }}
          fadeDistance={260}
        />
        <Foliage type="rock" />
      </TerrainLayer>
      <TerrainLayer name="verge" hides={['spruce', 'birch']} areas={[{ path: ROAD, width: 22 }]} />
      <TerrainLayer name="road" preset="gravel" color="#b3a58c" areas={[{ path: ROAD, width: 6, grade: true }]} />
      <Water path={RIVER} width={[4, 10]} />
      <Water areas={LAKE} {...args} />
      <WalkControls start={[60, -205]} yaw={-8} pitch={-3} eyeHeight={34} fly />
    </Terrain>
  ),
}
