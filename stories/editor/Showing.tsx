import { OrbitControls } from '@react-three/drei'
import { useThree } from '@react-three/fiber'
import { Component, Suspense, useLayoutEffect, useState, type ReactNode } from 'react'
import { Terrain, useTerrain, type TerrainHandle } from 'sward'
import type { Exhibit } from './plantFile'

interface ShowingProps {
  exhibit: Exhibit
  onProgress(share: number): void
  onReady(terrain: TerrainHandle): void
  onError(error: Error): void
}

class Boundary extends Component<{ onError(error: Error): void; children: ReactNode }> {
  override state = { hasFailed: false }
  static getDerivedStateFromError = () => ({ hasFailed: true })
  override componentDidCatch = (error: Error) => this.props.onError(error)
  override render = () => (this.state.hasFailed ? null : this.props.children)
}

/** Looks at the middle of the ground from above it. A surface has been moved there. */
function Orbit({ exhibit: { distance, surface } }: { exhibit: Exhibit }) {
  const terrain = useTerrain()
  const camera = useThree((state) => state.camera)
  const groundAt = (z: number) => (surface ? 0 : (terrain.heightAt(0, z) ?? 0))
  const [[middle, below]] = useState(() => [groundAt(0), groundAt(distance)])
  useLayoutEffect(() => {
    camera.position.set(
      0.13,
      Math.max(middle + distance * (distance > 20 ? 0.55 : 0.35), below + 0.2 * distance),
      distance,
    )
    camera.lookAt(0, middle + 0.4, 0)
  }, [camera, middle, below, distance])
  return <OrbitControls target={[0, middle + 0.4, 0]} />
}

/** One exhibit. Give each its own key, so that it gets a fresh terrain. */
export function Showing({ exhibit, onError, ...callbacks }: ShowingProps) {
  const { landscape, surface } = exhibit
  return (
    <Boundary onError={onError}>
      <Suspense>
        {surface && <primitive object={surface} />}
        <Terrain {...landscape} surface={surface} tintSurface {...callbacks}>
          <Orbit exhibit={exhibit} />
        </Terrain>
      </Suspense>
    </Boundary>
  )
}
