import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Scatter, Terrain, type ScatterProps } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Scatter', component: Scatter, tags: ['autodocs'] } satisfies Meta

/** Each stone is an ordinary mesh, which the child function puts where a plant would stand. */
export const Example: Story<ScatterProps> = {
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <Scatter {...args}>
        {(plants) =>
          plants.map(({ id, position, scale }) => (
            <mesh key={id} position={position} scale={scale}>
              <icosahedronGeometry args={[0.5]} />
              <meshStandardMaterial color="gray" />
            </mesh>
          ))
        }
      </Scatter>
    </Terrain>
  ),
}
