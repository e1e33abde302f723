import type { Meta } from '@storybook/react-vite'
import { CloudShadows, GrassLayer, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/CloudShadows', component: CloudShadows, tags: ['autodocs'] } satisfies Meta

/** Watch the shade drift over the field. A smaller `size` makes smaller clouds. */
export const Example: Story<typeof CloudShadows> = {
  parameters: { stage: { camera: [0, 6, 16] } },
  render: (args) => (
    <Terrain height={0}>
      <GrassLayer />
      <CloudShadows {...args} />
    </Terrain>
  ),
}
