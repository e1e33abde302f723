import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { TerrainControls } from 'sward/editor'
import { Stage } from '../support'

export default { title: 'Components/TerrainControls', component: TerrainControls, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof TerrainControls> = {
  args: { folder: 'meadow' },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <TerrainControls {...args} />
      </Terrain>
    </Stage>
  ),
}
