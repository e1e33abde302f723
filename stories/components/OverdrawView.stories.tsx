import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, OverdrawView, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/OverdrawView', component: OverdrawView, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof OverdrawView> = {
  args: { step: 8 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Foliage type="fern" density={1} population={{ technique: 'grid' }} />
        <OverdrawView {...args} />
      </Terrain>
    </Stage>
  ),
}
