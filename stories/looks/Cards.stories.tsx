import type { Meta, StoryObj } from '@storybook/react-vite'
import { Canvas } from '@react-three/fiber'
import { use } from 'react'
import { GrassLayer, OverdrawView, Terrain } from 'sward'
import { CanvasOverrides, Stage, WALK_HINT, Walker } from '../support'

export default { title: 'Looks/Cards' } satisfies Meta

/** Many blades painted on each card, in place of single blades. */
export const Cards: StoryObj<{ cards: boolean; crossed: boolean }> = {
  args: { cards: true, crossed: false },
  render: ({ cards, crossed }) => (
    <Stage hint={WALK_HINT}>
      <Terrain>
        {cards ? <GrassLayer variant="cards" crossed={crossed} /> : <GrassLayer />}
        <Walker />
      </Terrain>
    </Stage>
  ),
}

const hillside = (x: number) => 14 * Math.tanh(x / 20)

/** Billboards turn to the camera's position, so looking around moves nothing. On this 35° slope, each is sheared. */
export const Billboards: StoryObj<{ billboard: boolean }> = {
  args: { billboard: true },
  render: ({ billboard }) => (
    <Stage time="noon" hint={WALK_HINT}>
      <Terrain height={hillside}>
        <GrassLayer variant="cards" billboard={billboard} density={6} />
        <Walker />
      </Terrain>
    </Stage>
  ),
}

/** Blades near the camera, and cards beyond `cardsFrom`. */
export const Handover: StoryObj<{ handover: boolean; cardsFrom: number }> = {
  args: { handover: true, cardsFrom: 10 },
  argTypes: { cardsFrom: { control: { type: 'range', min: 2, max: 40 } } },
  render: ({ handover, cardsFrom }) => (
    <Stage hint={WALK_HINT}>
      <Terrain>
        <GrassLayer cardsFrom={handover ? cardsFrom : undefined} />
        <Walker pitch={-10} />
      </Terrain>
    </Stage>
  ),
}

interface OverdrawArgs {
  overdraw: boolean
  trim: boolean
}

/** On a canvas with no sky, whose colour would add to the counts. */
function Counted({ overdraw, trim }: OverdrawArgs) {
  return (
    <Canvas camera={{ fov: 50, near: 0.1, far: 1000 }} style={{ height: '100vh' }} {...use(CanvasOverrides)}>
      <color attach="background" args={[overdraw ? 'black' : '#cfe0ee']} />
      <hemisphereLight args={['#cfe2ff', '#5f5a3c', 1.3]} />
      <directionalLight position={[50, 60, 20]} intensity={3} />
      <Terrain height={0}>
        <GrassLayer variant="cards" trim={trim} />
        {overdraw && <OverdrawView step={12} />}
        <Walker pitch={-18} />
      </Terrain>
    </Canvas>
  )
}

/** Green pixels are shaded and kept; red ones are shaded and thrown away. Switch `trim` off to see whole quads. */
export const Overdraw: StoryObj<OverdrawArgs> = {
  args: { overdraw: true, trim: true },
  render: (args) => <Counted {...args} />,
}
