import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain, TerrainLayer } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/TerrainLayer', component: TerrainLayer, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof TerrainLayer> = {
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
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <TerrainLayer {...args} />
      </Terrain>
    </Stage>
  ),
}
