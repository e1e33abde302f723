import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain, TerrainLayer } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/TerrainLayer', component: TerrainLayer, tags: ['autodocs'] } satisfies Meta

/** A gravel path hides the grass under it. Try another `preset`, or edit `areas` to move it. */
export const Example: Story<typeof TerrainLayer> = {
  args: {
    preset: 'gravel',
    areas: [
      {
        path: [
          [-2, 12],
          [1, 0],
          [-3, -12],
        ],
        width: 2,
        feather: 1,
      },
    ],
  },
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <TerrainLayer {...args} />
    </Terrain>
  ),
}

const PRESETS = ['soil', 'mud', 'litter', 'rock', 'scree', 'gravel', 'sand', 'snow'] as const

/** The eight presets, side by side. They blend by height: look for sand between the pebbles, and grass in the cracks. */
export const Presets: Story<typeof TerrainLayer> = {
  parameters: { stage: { camera: [0, 4.5, 6.5] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer height={0.15} />
      {PRESETS.map((preset, index) => (
        <TerrainLayer
          key={preset}
          preset={preset}
          areas={[{ center: [2.4 * (index % 4) - 3.6, index < 4 ? -1.3 : 1.3], radius: 1.6, feather: 0.9 }]}
          {...args}
        />
      ))}
    </Terrain>
  ),
}
