import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls, type GrassLayerProps } from 'sward'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Looks/Styles', parameters: { propsOf: 'GrassLayer', hint: WALK_HINT } } satisfies Meta

/** A preset is a set of defaults. Pick one: the other controls follow it until you change them. */
export const Presets: Story<GrassLayerProps> = {
  args: { preset: 'wheat' },
  parameters: { props: ['height', 'density', 'color', 'tipColor'] },
  render: (args) => (
    <Terrain>
      <GrassLayer {...args} />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}

/** Five-vertex blades, each in one colour from a map that spans the field. Switch off either to see what it adds. */
export const Painted: Story<GrassLayerProps> = {
  args: { preset: 'painted' },
  parameters: { props: ['blade', 'colorMap'], stage: { hour: 10.5 } },
  render: (args) => (
    <Terrain>
      <GrassLayer {...args} />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}

type Mode = Pick<GrassLayerProps, 'lighting' | 'bestSided' | 'doubleSided' | 'alphaBlend' | 'fadeDistance'>

/**
 * The same props on cards and on ferns. Compare the shading of each `lighting`, and the edges with `alphaBlend`.
 * Blending needs two sides and baked light or none, and `bestSided` needs baked light.
 */
export const RenderModes: Story<Mode> = {
  args: { fadeDistance: 50 },
  parameters: { props: ['lighting', 'bestSided', 'doubleSided', 'alphaBlend'] },
  render: (args) => (
    <Terrain>
      <GrassLayer variant="cards" height={0.35} density={26} {...args} />
      <Foliage type="fern" {...args} />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}
