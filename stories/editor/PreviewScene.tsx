import { OrbitControls } from '@react-three/drei'
import { useThree } from '@react-three/fiber'
import { Component, Suspense, useLayoutEffect, useState, type ReactNode } from 'react'
import { Terrain, useTerrain, type TerrainHandle } from 'sward'
import type { Preview } from './Preview'

interface PreviewSceneProps {
  preview: Preview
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

/** Aims the camera at the origin from above the ground. A surface is already centred there. */
function Orbit({ preview: { distance, surface } }: { preview: Preview }) {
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

/** Draws a preview. Give each its own key, so that it gets a fresh terrain. */
export function PreviewScene({ preview, onError, ...callbacks }: PreviewSceneProps) {
  const { landscape, surface } = preview
  return (
    <Boundary onError={onError}>
      <Suspense>
        {surface && <primitive object={surface} />}
        <Terrain {...landscape} surface={surface} {...callbacks}>
          <Orbit preview={preview} />
        </Terrain>
      </Suspense>
    </Boundary>
  )
}
