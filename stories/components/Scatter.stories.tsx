import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassLayer, Scatter, Terrain, type Plant } from 'sward'
import { Stage } from '../support'

const stones = (plants: Plant[]) =>
  plants.map(({ id, position, scale }) => (
    <mesh key={id} position={position} scale={scale}>
      <icosahedronGeometry args={[0.5]} />
      <meshStandardMaterial color="gray" />
    </mesh>
  ))

export default { title: 'Components/Scatter', component: Scatter, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj<typeof Scatter> = {
  args: { density: 0.2, children: stones },
  render: (args) => (
    <Stage camera={[0, 3, 8]}>
      <Terrain height={0} size={24}>
        <GrassLayer />
        <Scatter {...args} />
      </Terrain>
    </Stage>
  ),
}
