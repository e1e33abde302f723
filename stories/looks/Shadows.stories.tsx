import type { Meta } from '@storybook/react-vite'
import { useRef } from 'react'
import {
  Clearing,
  CloudShadows,
  Foliage,
  GrassLayer,
  StaticShadows,
  Terrain,
  WalkControls,
  type CloudShadowsProps,
} from 'sward'
import type { Group } from 'three'
import { Cabin } from '../parts/Cabin'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Looks/Shadows' } satisfies Meta

/** The clouds and their shadows drift with the wind over grass, plants and ground. Set `strength` to 0 to compare. */
export const Clouds: Story<CloudShadowsProps> = {
  args: { size: 400 },
  parameters: { propsOf: 'CloudShadows', props: ['coverage', 'strength'], stage: { hour: 10.5 }, hint: WALK_HINT },
  render: (args) => (
    <Terrain>
      <GrassLayer preset="painted" />
      <Foliage type="shrub" />
      <CloudShadows {...args} />
      <WalkControls eyeHeight={6} pitch={-10} />
    </Terrain>
  ),
}

/** Level around the cabin, with a hill toward the sun. */
const homestead = (x: number, z: number) => 16 * Math.exp(-((x - 22) ** 2 + (z + 62) ** 2) / 300)

function Homestead({ rotation }: { rotation: number }) {
  const cabin = useRef<Group>(null)
  return (
    <Terrain height={homestead}>
      <GrassLayer height={0.25} />
      <Clearing>
        <Cabin ref={cabin} position={[3, 0, -9]} rotation-y={rotation} />
      </Clearing>
      <StaticShadows occluders={[cabin]} />
      <WalkControls start={[0, 6]} eyeHeight={5} pitch={-12} />
    </Terrain>
  )
}

/**
 * This canvas has no shadow map: the shadows of the hill and the cabin are baked into the tiles. Turn the cabin, and
 * they are baked again.
 */
export const Static: Story<{ rotation: number }> = {
  args: { rotation: 0 },
  argTypes: {
    rotation: {
      description: "The cabin's `rotation-y`, in radians.",
      control: { type: 'range', min: -3.15, max: 3.15, step: 0.05 },
    },
  },
  parameters: { stage: { hour: 17.2, north: 120, shadows: false }, hint: WALK_HINT },
  render: ({ rotation }) => <Homestead rotation={rotation} />,
}

/**
 * Blades near the camera are drawn into the sun's shadow map. Switch `castShadow`, and watch the ground between them.
 */
export const FromGrass: Story<{ castShadow: boolean }> = {
  args: { castShadow: true },
  parameters: { propsOf: 'GrassLayer', stage: { shadowDistance: 15 }, hint: WALK_HINT },
  render: ({ castShadow }) => (
    <Terrain height={0}>
      <GrassLayer preset="savanna" density={40} castShadow={castShadow} />
      <WalkControls pitch={-22} />
    </Terrain>
  ),
}
