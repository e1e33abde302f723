import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls, type SpeciesName, type SurveyedPoint } from 'sward'
import { Caption } from './parts/Caption'
import { ORBIT_HINT, WALK_HINT, type Story } from './support'

export default { title: 'Trees' } satisfies Meta

const SPECIES: SpeciesName[] = [
  'spruce',
  'pine',
  'beech',
  'oak',
  'deadwood',
  'birch',
  'acacia',
  'palm',
  'banana',
  'kapok',
]

const columnOf = (type: SpeciesName) => 18 * (SPECIES.indexOf(type) - 4.5)

/** The variants of a species in a line, with the youngest in front. */
const variantsOf = (type: SpeciesName): SurveyedPoint[] =>
  Array.from({ length: type === 'deadwood' ? 6 : 4 }, (_, variant) => ({
    position: [columnOf(type), 20 - variant * (type === 'deadwood' ? 6 : 16)],
    variant,
    scale: 1,
  }))

/** Every built-in tree, labelled with its `type`. Behind each young tree stand the older variants of its species. */
export const Gallery: Story = {
  parameters: { stage: { hour: 10, cloudiness: 0.15, camera: [0, 28, 128] }, hint: ORBIT_HINT },
  render: () => (
    <>
      <Terrain height={0}>
        <GrassLayer height={0.2} />
        {SPECIES.map((type) => (
          <group key={type}>
            <Foliage type={type} population={{ technique: 'points', points: variantsOf(type) }} />
            <Caption at={[columnOf(type), 0, 28]}>{type}</Caption>
          </group>
        ))}
      </Terrain>
      <OrbitControls target={[0, 8, 0]} maxPolarAngle={1.6} zoomToCursor />
    </>
  ),
}

/**
 * Each species has its own stands, so the wood changes as you walk. Look up under a crown, and toward the sun. Ferns and
 * dead wood keep to the canopy.
 */
export const MixedWood: Story = {
  parameters: { stage: { hour: 10, cloudiness: 0.15 }, hint: WALK_HINT },
  render: () => (
    <Terrain seed={3}>
      <GrassLayer height={0.3} />
      <Foliage type="oak" density={0.004} />
      <Foliage type="beech" density={0.005} />
      <Foliage type="birch" density={0.008} />
      <Foliage type="spruce" population={{ technique: 'stands', cover: 0.3 }} density={0.02} />
      <Foliage type="deadwood" rule={{ canopy: { of: ['oak', 'beech', 'spruce'], cover: [0.2, 1] } }} />
      <Foliage type="fern" rule={{ canopy: { of: ['oak', 'beech'], cover: [0.2, 1] } }} />
      <WalkControls start={[2, 6]} pitch={8} />
    </Terrain>
  ),
}
