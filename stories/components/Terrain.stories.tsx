import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Terrain', component: Terrain, tags: ['autodocs'] } satisfies Meta

/**
 * Endless hills, until you give it another ground. Try `/valley.png` as the `heightmap`, which is what `heightRange`
 * and `datum` apply to.
 */
export const Example: Story<typeof Terrain> = {
  parameters: { stage: { camera: [0, 6, 16], shadowDistance: 60 } },
  render: (args) => (
    <Terrain {...args}>
      <GrassLayer />
    </Terrain>
  ),
}
