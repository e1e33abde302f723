import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/GrassLayer', component: GrassLayer, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof GrassLayer> = {
  args: { preset: 'meadow' },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer {...args} />
      </Terrain>
    </Stage>
  ),
}
