import { PerformanceMonitor } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { useState } from 'react'
import { Foliage, GrassLayer, Terrain, WalkControls, type TerrainProps } from 'sward'
import { Flight, FLIGHT_LEGEND } from './parts/Flight'
import { Readout } from './parts/Readout'
import { WALK_HINT, type Story } from './support'

export default { title: 'Performance' } satisfies Meta

/**
 * The benchmark's flight at 30 m/s, timed on your own GPU. The times include the sky and the shadow map. Frames under
 * the dashed line keep up 60 a second.
 */
export const Benchmark: Story<TerrainProps> = {
  argTypes: { quality: { control: 'inline-radio', options: ['low', 'medium', 'high'] } },
  parameters: { propsOf: 'Terrain', props: ['quality'], legend: FLIGHT_LEGEND },
  render: ({ quality }) => (
    <Terrain quality={quality}>
      <GrassLayer />
      <Foliage type="fern" />
      <Flight key={quality} />
    </Terrain>
  ),
}

function AdaptiveMeadow() {
  const [quality, setQuality] = useState(1)
  return (
    <Terrain quality={quality} seed={13}>
      <PerformanceMonitor onChange={({ factor }) => setQuality(0.5 + factor)} />
      <GrassLayer />
      <Foliage type="fern" />
      <WalkControls pitch={-6} />
      <Readout text={`quality: ${quality.toFixed(1)}`} />
    </Terrain>
  )
}

/**
 * Drei's `PerformanceMonitor` moves `quality` between 0.5 and 1.5 to hold the frame rate. Watch the number in the
 * corner settle.
 */
export const AdaptiveQuality: Story = { parameters: { hint: WALK_HINT }, render: () => <AdaptiveMeadow /> }
