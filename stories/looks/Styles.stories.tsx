import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, type PresetName } from 'sward'
import { Stage, WALK_HINT, Walker } from '../support'

export default { title: 'Looks/Styles' } satisfies Meta

const PRESETS: PresetName[] = ['meadow', 'lawn', 'savanna', 'wheat', 'tundra', 'painted']

export const Presets: StoryObj<{ preset: PresetName }> = {
  args: { preset: 'wheat' },
  argTypes: { preset: { control: 'inline-radio', options: PRESETS } },
  render: ({ preset }) => (
    <Stage hint={WALK_HINT}>
      <Terrain>
        <GrassLayer preset={preset} />
        <Walker />
      </Terrain>
    </Stage>
  ),
}

/** Five-vertex blades, each in one colour from a map that spans the field. */
export const Painted: StoryObj<{ flatBlades: boolean; colorMap: boolean }> = {
  args: { flatBlades: true, colorMap: true },
  render: ({ flatBlades, colorMap }) => (
    <Stage time="noon" hint={WALK_HINT}>
      <Terrain>
        <GrassLayer preset="painted" blade={flatBlades ? 'flat' : 'curved'} colorMap={colorMap} />
        <Walker />
      </Terrain>
    </Stage>
  ),
}

interface ModeArgs {
  lighting: 'dynamic' | 'baked' | 'unlit'
  bestSided: boolean
  doubleSided: boolean
  alphaBlend: boolean
  fadeDistance: number
}

/** Blending takes two sides and baked light or none, and only baked light has a best side. */
function passOf({ lighting, bestSided, doubleSided, alphaBlend, fadeDistance }: ModeArgs): ModeArgs {
  const allowed = alphaBlend && lighting === 'dynamic' ? 'baked' : lighting
  return {
    lighting: allowed,
    bestSided: bestSided && allowed === 'baked',
    doubleSided: doubleSided || alphaBlend,
    alphaBlend,
    fadeDistance,
  }
}

export const RenderModes: StoryObj<ModeArgs> = {
  args: { lighting: 'baked', bestSided: true, doubleSided: true, alphaBlend: false, fadeDistance: 50 },
  argTypes: {
    lighting: { control: 'inline-radio', options: ['dynamic', 'baked', 'unlit'] },
    fadeDistance: { control: { type: 'range', min: 10, max: 50, step: 10 } },
  },
  render: (args) => (
    <Stage hint={WALK_HINT}>
      <Terrain>
        <GrassLayer variant="cards" height={0.35} density={26} {...passOf(args)} />
        <Foliage type="fern" {...passOf(args)} />
        <Walker />
      </Terrain>
    </Stage>
  ),
}
