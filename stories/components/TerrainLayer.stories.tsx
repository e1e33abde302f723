import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain, TerrainLayer } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/TerrainLayer', component: TerrainLayer, tags: ['autodocs'] } satisfies Meta

/** A path colours the ground and hides the grass under it. Edit `areas` to move it. */
export const Example: Story<typeof TerrainLayer> = {
  args: {
    color: '#8a7355',
    areas: [
      {
        path: [
          [-2, 12],
          [1, 0],
          [-3, -12],
        ],
        width: 2,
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
