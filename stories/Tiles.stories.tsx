import type { Meta, StoryObj } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain } from 'sward'
import { generatedTile } from './parts/generatedTiles'
import { Stage, WALK_HINT, Walker } from './support'

export default { title: 'Tiles' } satisfies Meta

/**
 * XYZ elevation tiles, streamed around the walker in true metres. This `fetch` makes them up, so the story runs
 * offline; for real ground, leave it out and give a tile service's URL.
 */
export const Valley: StoryObj<{ latency: number; speed: number }> = {
  args: { latency: 50, speed: 6 },
  argTypes: {
    latency: { control: { type: 'range', min: 0, max: 3000, step: 50 } },
    speed: { control: { type: 'range', min: 1, max: 100 } },
  },
  render: ({ latency, speed }) => (
    <Stage haze={0.0006} hint={WALK_HINT}>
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
        <Walker pitch={2} speed={speed} />
      </Terrain>
    </Stage>
  ),
}
