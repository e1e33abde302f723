import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain, Wind } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Wind', component: Wind, tags: ['autodocs'] } satisfies Meta

/** Watch the gusts cross the grass. Set `time` to pin them. */
export const Example: Story<typeof Wind> = {
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <Wind {...args} />
    </Terrain>
  ),
}
