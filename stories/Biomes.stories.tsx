import type { Meta } from '@storybook/react-vite'
import { Biome, Season, Terrain, WalkControls, type BiomeType, type WalkControlsProps } from 'sward'
import { biomes } from 'sward/core'
import { WALK_HINT, type Story } from './support'

export default { title: 'Biomes' } satisfies Meta

interface Choices extends WalkControlsProps {
  type: BiomeType
  mountains: boolean
  seed: number
  hour: number
  month: number
  snow: number
}

const range = (description: string, min: number, max: number, step: number) =>
  ({ description, control: { type: 'range', min, max, step } }) as const

/** A whole landscape from one line. Choose it under Controls, walk or fly in it, and copy it from under Code. */
export const Explore: Story<Choices> = {
  args: { type: 'alpine', mountains: true, seed: 1, hour: 9, month: 7, snow: 0, fly: false, start: [0, 5], pitch: 6 },
  argTypes: {
    type: { description: 'The ecosystem.', control: 'select', options: Object.keys(biomes) },
    mountains: { description: 'Mountains, or else rolling hills.', control: 'boolean' },
    seed: { description: 'Each seed is another land.', control: { type: 'number', step: 1 } },
    hour: range('The time of day.', 0, 24, 0.1),
    month: range('The time of year.', 1, 12.9, 0.1),
    snow: range('How deep the snow lies.', 0, 1, 0.05),
    fly: { description: 'Moves where you look. E rises and Q sinks.', control: 'boolean' },
  },
  parameters: {
    stage: ({ hour, mountains }) => ({ hour, far: mountains ? 10_000 : 3000 }),
    hint: WALK_HINT,
    testArgs: { type: 'savanna', mountains: false },
  },
  render: ({ type, mountains, seed, month, snow, fly, start, yaw, pitch, eyeHeight }) => (
    <Terrain mountains={mountains} seed={seed}>
      <Biome type={type} />
      <Season month={month} snow={snow} />
      <WalkControls fly={fly} start={start} yaw={yaw} pitch={pitch} eyeHeight={eyeHeight} />
    </Terrain>
  ),
}
