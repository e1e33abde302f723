import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { Brush, type BrushProps } from 'sward/editor'
import { Stage } from '../support'
import { Harvest } from './Harvest'
import { Playground } from './Playground'

export default { title: 'Editing' } satisfies Meta

const range = (min: number, max: number) => ({ control: { type: 'range', min, max, step: 0.05 } }) as const

/** Every brush on endless hills. The path is a layer that lies nowhere until it is added. */
export const Painting: StoryObj<BrushProps> = {
  args: { target: 'path', mode: 'add', radius: 1, strength: 1, softness: 0.5, height: 0.3, color: '#c8b04a' },
  argTypes: {
    target: { control: 'inline-radio', options: ['path', 'grass', 'flower', 'fern'] },
    mode: {
      control: 'inline-radio',
      options: ['add', 'erase', 'height', 'tint', 'untint', 'raise', 'lower', 'smooth', 'flatten'],
    },
    radius: range(0.2, 12),
    strength: range(0, 1),
    softness: range(0, 1),
    height: range(0, 2),
    color: { control: 'color' },
  },
  render: ({ target, mode, ...brush }) => (
    <Stage camera={[0.3, 6, 11]} hint="Drag to paint, right-drag to turn, Ctrl+Z and Ctrl+Y to undo and redo">
      <Terrain seed={13}>
        <GrassLayer />
        <Foliage type="flower" />
        <Foliage type="fern" />
        <TerrainLayer name="path" color="#8a7355" areas={[]} />
        {/* A layer has no height or tint, so those go to the grass. */}
        <Brush
          {...brush}
          mode={mode}
          target={target === 'path' && mode !== 'add' && mode !== 'erase' ? 'grass' : target}
        />
      </Terrain>
      <OrbitControls makeDefault maxPolarAngle={1.45} mouseButtons={{ LEFT: 0, MIDDLE: 2, RIGHT: 0 }} />
    </Stage>
  ),
}

/** A click picks a plant, and it grows back. */
export const Harvesting: StoryObj = {
  render: () => (
    <Stage camera={[0.3, 2.6, 5]} hint="Click a fern to pick it; it grows back in five seconds">
      <Terrain seed={13}>
        <GrassLayer height={0.25} />
        <Harvest />
      </Terrain>
      <OrbitControls maxPolarAngle={1.45} />
    </Stage>
  ),
}

/** Rapier on endless ground. The colliders of the ground and the shrubs follow the bodies, which all trample. */
export const Physics: StoryObj = {
  render: () => (
    <Stage camera={[0.3, 3.5, 7]} hint="W A S D or the arrows to walk, and push the balls">
      <Terrain seed={13}>
        <GrassLayer />
        <Foliage type="flower" />
        <Foliage type="shrub" density={0.01} population={{ technique: 'grid' }} />
        <Playground obstacle="shrub" />
      </Terrain>
    </Stage>
  ),
}
