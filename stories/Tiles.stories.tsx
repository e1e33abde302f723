import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls } from 'sward'
import { generatedTile } from './parts/generatedTiles'
import { WALK_HINT, type Story } from './support'

export default { title: 'Tiles' } satisfies Meta

/**
 * XYZ elevation tiles, streamed around you in true metres. Raise `speed` and `latency` to see coarse ground stand in
 * for fine. This `fetch` makes the tiles up; for real ground, leave it out and give a tile service's URL.
 */
export const Valley: Story<{ latency: number; speed: number }> = {
  args: { latency: 50, speed: 6 },
  argTypes: {
    latency: {
      description: 'Milliseconds that the made-up server takes to answer.',
      control: { type: 'range', min: 0, max: 3000, step: 50 },
    },
    speed: { description: 'Metres per second at which you walk.', control: { type: 'range', min: 1, max: 100 } },
  },
  parameters: { hint: WALK_HINT },
  render: ({ latency, speed }) => (
    <Terrain
      tiles={{
        url: '{z}/{x}/{y}.png',
        encoding: 'terrarium',
        origin: [0, 0],
        maxZoom: 16,
        fetch: (url, { signal }) => generatedTile(url, signal, latency),
      }}
      datum="center"
    >
      <GrassLayer />
      <Foliage type="fern" />
      <Foliage type="flower" />
      <Foliage type="shrub" />
      <WalkControls pitch={2} speed={speed} />
    </Terrain>
  ),
}
