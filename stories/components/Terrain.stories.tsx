import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/Terrain', component: Terrain, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Terrain> = {
  args: { seed: 7, size: 48, hills: { height: 6, scale: 30 } },
  render: (args) => (
    <Stage camera={[0, 6, 16]}>
      <Terrain {...args}>
        <GrassLayer />
      </Terrain>
    </Stage>
  ),
}
