import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { Brush, type BrushProps } from 'sward/editor'
import type { Story } from '../support'
import { Harvest } from './Harvest'
import { Playground } from './Playground'

export default { title: 'Editing' } satisfies Meta

/**
 * Every brush on endless hills. The path is a layer that lies nowhere until you paint it. The modes `height`, `tint`
 * and `untint` need a plant as their `target`.
 */
export const Painting: Story<BrushProps> = {
  args: { target: 'path', radius: 1 },
  argTypes: { target: { control: 'inline-radio', options: ['path', 'grass', 'flower', 'fern'] } },
  parameters: {
    propsOf: 'Brush',
    props: ['mode', 'strength', 'softness', 'height', 'color'],
    stage: { camera: [0.3, 6, 11] },
    hint: 'Drag to paint, right-drag to turn, Ctrl+Z and Ctrl+Y to undo and redo',
  },
  render: (args) => (
    <>
      <Terrain seed={13}>
        <GrassLayer />
        <Foliage type="flower" />
        <Foliage type="fern" />
        <TerrainLayer name="path" color="#8a7355" areas={[]} />
        <Brush {...args} />
      </Terrain>
      <OrbitControls makeDefault maxPolarAngle={1.45} mouseButtons={{ LEFT: 0, MIDDLE: 2, RIGHT: 0 }} />
    </>
  ),
}

/**
 * A pointer event on `<Foliage>` names the plant that was hit. `removePlant` picks it, and `restorePlant` brings it
 * back.
 */
export const Harvesting: Story = {
  parameters: { stage: { camera: [0.3, 2.6, 5] }, hint: 'Click a fern to pick it; it grows back in five seconds' },
  render: () => (
    <>
      <Terrain seed={13}>
        <GrassLayer height={0.25} />
        <Harvest />
      </Terrain>
      <OrbitControls maxPolarAngle={1.45} />
    </>
  ),
}

/**
 * Rapier on endless ground: the balls roll on the hills, bounce off the trunks and leave trails. The code shown needs
 * no physics engine; docs/physics.md adds Rapier to it.
 */
export const Physics: Story = {
  parameters: {
    stage: { camera: [0.3, 3.5, 7] },
    hint: 'W A S D or the arrows to walk and push the balls. By touch, drag on the left.',
  },
  render: () => (
    <Terrain seed={13}>
      <GrassLayer />
      <Foliage type="flower" />
      <Foliage
        type="pine"
        density={0.006}
        variants={[0, 1, 1, 1]}
        population={{ technique: 'grid' }}
        fadeDistance={400}
      />
      <Playground obstacle="pine" />
    </Terrain>
  ),
}
