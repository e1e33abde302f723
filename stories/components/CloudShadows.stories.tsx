import type { Meta, StoryObj } from '@storybook/react-vite'
import { CloudShadows, GrassLayer, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/CloudShadows', component: CloudShadows, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof CloudShadows> = {
  args: { size: 40, coverage: 0.5 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <CloudShadows {...args} />
      </Terrain>
    </Stage>
  ),
}
