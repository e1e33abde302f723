import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain, Trample } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/Trample', component: Trample, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Trample> = {
  args: { radius: 1.5 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Trample {...args} />
      </Terrain>
    </Stage>
  ),
}
