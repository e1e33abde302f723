import type { Meta } from '@storybook/react-vite'
import { GrassLayer, StaticShadows, Terrain } from 'sward'
import type { Story } from '../support'

const mound = (x: number, z: number) => 3 * Math.exp(-(x * x + (z + 3) ** 2) / 6)

export default { title: 'Components/StaticShadows', component: StaticShadows, tags: ['autodocs'] } satisfies Meta

/** The mound shades the grass on its left, on a canvas that has no shadow map. */
export const Example: Story<typeof StaticShadows> = {
  parameters: { stage: { camera: [0, 3, 8], shadows: false } },
  render: (args) => (
    <Terrain height={mound} size={24}>
      <GrassLayer />
      <StaticShadows {...args} />
    </Terrain>
  ),
}
