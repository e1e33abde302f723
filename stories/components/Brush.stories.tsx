import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { Brush } from 'sward/editor'
import { Stage } from '../support'

export default { title: 'Components/Brush', component: Brush, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Brush> = {
  args: { mode: 'erase', radius: 1 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Brush {...args} />
      </Terrain>
    </Stage>
  ),
}
