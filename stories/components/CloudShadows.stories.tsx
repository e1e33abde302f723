import type { Meta } from '@storybook/react-vite'
import { CloudShadows, GrassLayer, Terrain } from 'sward'
import type { Story } from '../support'

export default { title: 'Components/CloudShadows', component: CloudShadows, tags: ['autodocs'] } satisfies Meta

/** Watch the shade drift over the field, under plain lights. A smaller `size` makes smaller clouds. */
export const Example: Story<typeof CloudShadows> = {
  args: { size: 300 },
  parameters: { stage: { camera: [0, 6, 30], daylight: false } },
  render: (args) => (
    <>
      <color attach="background" args={['#c9ddee']} />
      <hemisphereLight />
      <directionalLight position={[3, 4, -2]} intensity={3} />
      <Terrain height={0}>
        <GrassLayer />
        <CloudShadows {...args} />
      </Terrain>
    </>
  ),
}
