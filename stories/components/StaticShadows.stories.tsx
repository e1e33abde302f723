import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, StaticShadows, Terrain } from 'sward'
import { Stage } from '../support'

const mound = (x: number, z: number) => 3 * Math.exp(-(x * x + (z + 3) ** 2) / 6)

export default { title: 'Components/StaticShadows', component: StaticShadows, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof StaticShadows> = {
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={mound} size={24}>
        <GrassLayer />
        <StaticShadows {...args} />
      </Terrain>
    </Stage>
  ),
}
