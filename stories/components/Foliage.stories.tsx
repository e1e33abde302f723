import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/Foliage', component: Foliage, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Foliage> = {
  args: { type: 'fern', density: 0.5, population: { technique: 'grid' } },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <Foliage {...args} />
      </Terrain>
    </Stage>
  ),
}
