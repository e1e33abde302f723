import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Season, Terrain, WalkControls } from 'sward'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Components/Season', component: Season, tags: ['autodocs'] } satisfies Meta

/** Move `month` from 9 to 12, and watch the birches turn and drop their leaves. Then raise `snow`. */
export const Example: Story<typeof Season> = {
  args: { month: 10 },
  parameters: { hint: WALK_HINT },
  render: (args) => (
    <Terrain>
      <Season {...args} />
      <GrassLayer />
      <Foliage type="birch" density={0.008} />
      <Foliage type="spruce" density={0.006} />
      <Foliage type="shrub" />
      <Foliage type="flower" />
      <WalkControls pitch={6} />
    </Terrain>
  ),
}
