import type { Meta } from '@storybook/react-vite'
import { useRef, type ReactNode } from 'react'
import { Foliage, Terrain } from 'sward'
import type { Group } from 'three'
import type { Story } from '../support'

/** A floor, a wall and a ceiling, so that every type has somewhere to grow. */
function Shelter({ children }: { children: ReactNode }) {
  const surface = useRef<Group>(null)
  return (
    <>
      <group ref={surface}>
        <mesh rotation-x={-Math.PI / 2} receiveShadow>
          <circleGeometry args={[14]} />
          <meshStandardMaterial color="#6f6046" />
        </mesh>
        <mesh position={[0, 1.4, -1]} castShadow receiveShadow>
          <boxGeometry args={[5, 2.8, 0.3]} />
          <meshStandardMaterial color="#b5ad9f" />
        </mesh>
        <mesh position={[0, 2.9, -0.2]} castShadow receiveShadow>
          <boxGeometry args={[5.4, 0.2, 2]} />
          <meshStandardMaterial color="#b5ad9f" />
        </mesh>
      </group>
      <Terrain surface={surface}>{children}</Terrain>
    </>
  )
}

export default { title: 'Components/Foliage', component: Foliage, tags: ['autodocs'] } satisfies Meta

/** Pick a `type`, and the other controls follow it. Moss grows on the wall, and vines hang from the ceiling. */
export const Example: Story<typeof Foliage> = {
  args: { type: 'fern', population: { technique: 'grid' } },
  parameters: { stage: { hour: 10.5, camera: [3, 1.7, 8.5], shadowDistance: 25 } },
  render: (args) => (
    <Shelter>
      <Foliage {...args} />
    </Shelter>
  ),
}
