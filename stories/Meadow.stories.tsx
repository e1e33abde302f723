import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain } from 'sward'
import { TerrainControls } from 'sward/editor'
import { DAYLIGHT, Stage, WALK_HINT, Walker, type TimeOfDay } from './support'

export default { title: 'Meadow' } satisfies Meta

/** Endless hills with every default, and sliders for the plants and the wind. */
export const Walk: StoryObj<{ time: TimeOfDay; seed: number }> = {
  args: { time: 'morning', seed: 13 },
  argTypes: { time: { control: 'inline-radio', options: Object.keys(DAYLIGHT) } },
  render: ({ time, seed }) => (
    <Stage time={time} haze={0.002} hint={WALK_HINT}>
      <Terrain seed={seed}>
        <GrassLayer />
        <Foliage type="fern" />
        <Foliage type="flower" />
        <TerrainControls />
        <Walker />
      </Terrain>
    </Stage>
  ),
}
