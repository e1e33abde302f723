import type { Meta } from '@storybook/react-vite'
import { Daylight, GrassLayer, Terrain, WalkControls } from 'sward'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Components/Daylight', component: Daylight, tags: ['autodocs'] } satisfies Meta

/** Move `hour` from 5 to 8, and watch the light come down the mountains. The ball is a plain mesh of steel. */
export const Example: Story<typeof Daylight> = {
  parameters: { stage: { daylight: false, far: 10_000 }, hint: WALK_HINT },
  render: (args) => (
    <>
      <Daylight {...args} />
      <Terrain mountains>
        <GrassLayer />
        <WalkControls pitch={6} />
      </Terrain>
      <mesh position={[2.5, 1.4, -7]} castShadow>
        <sphereGeometry args={[0.7]} />
        <meshStandardMaterial metalness={1} roughness={0.1} />
      </mesh>
    </>
  ),
}
