import { useFrame } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { use, useRef } from 'react'
import { Clearing, CloudShadows, Foliage, GrassLayer, StaticShadows, Terrain } from 'sward'
import type { Group } from 'three'
import { Cabin } from '../parts/Cabin'
import { CanvasOverrides, Stage, WALK_HINT, Walker } from '../support'

export default { title: 'Looks/Shadows' } satisfies Meta

export const Clouds: StoryObj<{ clouds: boolean; coverage: number }> = {
  args: { clouds: true, coverage: 0.4 },
  argTypes: { coverage: { control: { type: 'range', min: 0, max: 1, step: 0.05 } } },
  render: ({ clouds, coverage }) => (
    <Stage time="noon" hint={WALK_HINT}>
      <Terrain>
        <GrassLayer preset="painted" />
        <Foliage type="shrub" />
        {clouds && <CloudShadows coverage={coverage} size={160} />}
        <Walker eyeHeight={6} pitch={-10} />
      </Terrain>
    </Stage>
  ),
}

/** Level around the cabin, with a hill toward the sun. */
const homestead = (x: number, z: number) => 16 * Math.exp(-((x - 22) ** 2 + (z + 62) ** 2) / 300)

interface BakedArgs {
  staticShadows: boolean
  turning: boolean
}

function Homestead({ staticShadows, turning }: BakedArgs) {
  const cabin = useRef<Group>(null)
  useFrame((_, delta) => turning && cabin.current!.rotateY(0.2 * delta))
  return (
    <>
      <Terrain height={homestead}>
        <GrassLayer height={0.25} />
        <Clearing>
          <Cabin ref={cabin} position={[3, 0, -9]} />
        </Clearing>
        {staticShadows && <StaticShadows occluders={[cabin]} />}
        <Walker start={[0, 6]} eyeHeight={5} pitch={-12} />
      </Terrain>
    </>
  )
}

function WithoutShadowMaps(args: BakedArgs) {
  return (
    <CanvasOverrides value={{ ...use(CanvasOverrides), shadows: false }}>
      <Stage time="golden" hint={WALK_HINT}>
        <Homestead {...args} />
      </Stage>
    </CanvasOverrides>
  )
}

/** The shadows of the hill and the cabin are baked into the tiles. This canvas has no shadow map. */
export const Static: StoryObj<BakedArgs> = {
  args: { staticShadows: true, turning: false },
  render: (args) => <WithoutShadowMaps {...args} />,
}

/** Blades near the camera are drawn into the sun's shadow map. */
export const FromGrass: StoryObj<{ castShadow: boolean }> = {
  args: { castShadow: true },
  render: ({ castShadow }) => (
    <Stage shadowReach={8} hint={WALK_HINT}>
      <Terrain height={0}>
        <GrassLayer preset="savanna" density={40} castShadow={castShadow} />
        <Walker pitch={-22} />
      </Terrain>
    </Stage>
  ),
}
