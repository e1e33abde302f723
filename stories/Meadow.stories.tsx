import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls } from 'sward'
import { TerrainControls } from 'sward/editor'
import { WALK_HINT, type Story } from './support'

export default { title: 'Meadow' } satisfies Meta

/** Endless hills with every default. Walk as far as you like, and change the plants, the wind and the hour in the panel. */
export const Walk: Story<{ seed: number }> = {
  args: { seed: 13 },
  parameters: { propsOf: 'Terrain', stage: { hour: 16.8, north: 135 }, hint: WALK_HINT },
  render: ({ seed }) => (
    <Terrain seed={seed}>
      <GrassLayer />
      <Foliage type="fern" />
      <Foliage type="flower" />
      <TerrainControls />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}
