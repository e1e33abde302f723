import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Terrain, Wind } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/Wind', component: Wind, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Wind> = {
  args: { direction: [1, 0], strength: 1 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Wind {...args} />
      </Terrain>
    </Stage>
  ),
}
