import type { Meta } from '@storybook/react-vite'
import { CloudShadows, Foliage, GrassLayer, Terrain, WalkControls, Wind } from 'sward'
import { WALK_HINT, type Story } from './support'

export default { title: 'Showcase' } satisfies Meta

const clusters = (minClusterRadius: number, maxClusterRadius: number, clusterDistance: number) =>
  ({ technique: 'cluster', minClusterRadius, maxClusterRadius, clusterDistance }) as const

/** The `painted` preset, whose broad blades take their colour from one map. The shadows of clouds drift over it. */
export const PaintedHills: Story = {
  parameters: { stage: { hour: 10.5 }, hint: WALK_HINT },
  render: () => (
    <Terrain hills={{ height: 24, scale: 130 }} seed={13}>
      <Wind strength={0.7} />
      <CloudShadows coverage={0.3} strength={0.6} />
      <GrassLayer preset="painted" fadeDistance={160} />
      <Foliage type="flower" variants={[2, 0, 0, 1]} scale={[1, 1.3]} population={clusters(1, 3, 14)} />
      <Foliage type="oak" density={0.004} population={clusters(5, 22, 90)} minSpacing={5} />
      <WalkControls start={[0, 0.4]} pitch={-2} eyeHeight={2.2} />
    </Terrain>
  ),
}
