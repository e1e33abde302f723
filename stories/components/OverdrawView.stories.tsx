import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, OverdrawView, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/OverdrawView', component: OverdrawView, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof OverdrawView> = {
  args: { step: 6 },
  render: (args) => (
    <Stage camera={[0, 1.7, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <GrassLayer variant="cards" density={8} />
        <Foliage type="fern" density={2} population={{ technique: 'grid' }} />
        <OverdrawView {...args} />
      </Terrain>
    </Stage>
  ),
}
