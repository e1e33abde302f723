import { useFrame } from '@react-three/fiber'
import type { Meta } from '@storybook/react-vite'
import { useRef, type ReactNode } from 'react'
import { GrassLayer, Terrain, Trample } from 'sward'
import type { Mesh } from 'three'
import type { Story } from '../support'

function CirclingBall({ children }: { children: ReactNode }) {
  const ball = useRef<Mesh>(null)
  useFrame(({ clock: { elapsedTime } }) =>
    ball.current?.position.set(3 * Math.sin(elapsedTime), 0.35, 3 * Math.cos(elapsedTime)),
  )
  return (
    <mesh ref={ball}>
      <sphereGeometry args={[0.35]} />
      <meshStandardMaterial color="tomato" />
      {children}
    </mesh>
  )
}

export default { title: 'Components/Trample', component: Trample, tags: ['autodocs'] } satisfies Meta

/** The ball parts the grass, and its trail closes over `recovery` seconds. */
export const Example: Story<typeof Trample> = {
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <CirclingBall>
        <Trample {...args} />
      </CirclingBall>
    </Terrain>
  ),
}
