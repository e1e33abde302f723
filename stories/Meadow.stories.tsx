import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls } from 'sward'
import { TerrainControls } from 'sward/editor'
import { DAYLIGHT, WALK_HINT, type TimeOfDay, type Story } from './support'

export default { title: 'Meadow' } satisfies Meta

/** Endless hills with every default. Walk as far as you like, and change the plants and the wind in the panel. */
export const Walk: Story<{ time: TimeOfDay; seed: number }> = {
  args: { time: 'morning', seed: 13 },
  argTypes: {
    time: { description: 'The sky and the lights.', control: 'inline-radio', options: Object.keys(DAYLIGHT) },
  },
  parameters: { propsOf: 'Terrain', stage: ({ time }) => ({ time, haze: 0.002 }), hint: WALK_HINT },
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
