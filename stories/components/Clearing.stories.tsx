import type { Meta, StoryObj } from '@storybook/react-vite'
import { Clearing, GrassLayer, Terrain } from 'sward'
import { Stage } from '../support'

export default { title: 'Components/Clearing', component: Clearing, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Clearing> = {
  args: { margin: 1 },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Clearing {...args}>
          <mesh position-y={0.5}>
            <boxGeometry />
            <meshStandardMaterial color="peru" />
          </mesh>
        </Clearing>
      </Terrain>
    </Stage>
  ),
}
