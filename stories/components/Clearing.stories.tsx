import type { Meta } from '@storybook/react-vite'
import { Clearing, GrassLayer, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/Clearing', component: Clearing, tags: ['autodocs'] } satisfies Meta

/** No grass grows under the box. Raise `margin` to clear a ring around it. */
export const Example: Story<typeof Clearing> = {
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <Clearing {...args}>
        <mesh position-y={0.5}>
          <boxGeometry args={[2, 1, 2]} />
          <meshStandardMaterial color="peru" />
        </mesh>
      </Clearing>
    </Terrain>
  ),
}
