import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/GrassLayer', component: GrassLayer, tags: ['autodocs'] } satisfies Meta

/** Every control shows the value in force, and follows `preset` until you change it. */
export const Example: Story<typeof GrassLayer> = {
  parameters: { stage: { camera: [0, 1.7, 8], shadowDistance: 30 } },
  render: (args) => (
    <Terrain height={0}>
      <GrassLayer {...args} />
    </Terrain>
  ),
}
