import type { Meta } from '@storybook/react-vite'
import { Biome, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Biome', component: Biome, tags: ['autodocs'] } satisfies Meta

/** One biome on a small piece of ground. Change its `type`, or lower `snowLine` to a few metres. */
export const Example: Story<typeof Biome> = {
  args: { type: 'savanna' },
  parameters: { stage: { camera: [0, 12, 50] } },
  render: (args) => (
    <Terrain size={160}>
      <Biome {...args} />
    </Terrain>
  ),
}
