import type { Meta } from '@storybook/react-vite'
import { GrassLayer, OverdrawView, Terrain, WalkControls, type GrassLayerProps } from 'sward'
import { OVERDRAW_LEGEND } from '../parts/overdrawLegend'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Looks/Cards', parameters: { propsOf: 'GrassLayer', hint: WALK_HINT } } satisfies Meta

/** Many blades are painted on each card. Switch `variant` to compare them with single blades. */
export const Cards: Story<GrassLayerProps> = {
  args: { variant: 'cards' },
  parameters: { props: ['crossed'] },
  render: (args) => (
    <Terrain>
      <GrassLayer {...args} />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}

const hillside = (x: number) => 14 * Math.tanh(x / 20)

/** Billboards turn to the camera's position, so looking around moves nothing. On this 35° slope, each is sheared. */
export const Billboards: Story<GrassLayerProps> = {
  args: { billboard: true },
  parameters: { stage: { hour: 10.5 } },
  render: (args) => (
    <Terrain height={hillside}>
      <GrassLayer variant="cards" density={6} {...args} />
      <WalkControls pitch={-6} />
    </Terrain>
  ),
}

/** Blades near the camera, and cards beyond `cardsFrom`. Bring it closer, and look for the place where they meet. */
export const Handover: Story<GrassLayerProps> = {
  args: { cardsFrom: 10 },
  render: (args) => (
    <Terrain>
      <GrassLayer {...args} />
      <WalkControls pitch={-10} />
    </Terrain>
  ),
}

/** What cards cost: the brighter a pixel, the more often it is shaded. Switch `trim` off to see whole quads. */
export const Overdraw: Story<GrassLayerProps> = {
  parameters: { props: ['trim'], stage: { daylight: false }, legend: OVERDRAW_LEGEND },
  render: (args) => (
    <>
      <color attach="background" args={['black']} />
      <Terrain height={0}>
        <GrassLayer variant="cards" {...args} />
        <OverdrawView />
        <WalkControls pitch={-18} />
      </Terrain>
    </>
  ),
}
