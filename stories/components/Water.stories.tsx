import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, Water } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Water', component: Water, tags: ['autodocs'] } satisfies Meta

/** A lake digs its own bed. The grass keeps out of it, and a `shore` rule puts the reeds in its shallows. */
export const Example: Story<typeof Water> = {
  args: { areas: [{ center: [0, -14], radius: 18 }] },
  parameters: { stage: { camera: [0, 4, 12] } },
  render: (args) => (
    <Terrain>
      <GrassLayer />
      <Foliage type="reed" population={{ technique: 'cluster', clusterDistance: 7 }} rule={{ shore: [-0.5, 0.1] }} />
      <Water {...args} />
    </Terrain>
  ),
}
