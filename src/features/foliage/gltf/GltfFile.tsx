import { useGLTF } from '@react-three/drei'
import { Component, Suspense, useEffect } from 'react'
import type { TerrainEngine } from '../../../engine/TerrainEngine'
import { NO_DECODER, reportDracoFailures } from './reportDracoFailures'

interface GltfFileProps {
  url: string
  engine: TerrainEngine
}

function Scene({ url, engine }: GltfFileProps) {
  const { scene } = useGLTF(url, true, true, (loader) => loader.register(reportDracoFailures))
  useEffect(() => {
    engine.setFile(url, scene)
    return () => engine.setFile(url, undefined)
  }, [engine, url, scene])
  return null
}

/** Loads one glTF through drei, with its cache and decoders, and hands its scene or its failure to the engine. */
export default class GltfFile extends Component<GltfFileProps> {
  override state = { hasFailed: false }

  static getDerivedStateFromError() {
    return { hasFailed: true }
  }

  override componentDidCatch(cause: Error): void {
    const { url, engine } = this.props
    // Or mounting again would meet the cached failure.
    useGLTF.clear(url)
    const reason = cause.message.replace(`Could not load ${url}: `, '')
    const remedy = reason.startsWith(NO_DECODER)
      ? "Serve three's examples/jsm/libs/draco/gltf folder, and give its URL to useGLTF.setDecoderPath"
      : 'Check that it is the URL of a glTF file'
    engine.fail(new Error(`Sward: src "${url}" did not load: ${reason}. ${remedy}.`, { cause }))
  }

  override render() {
    return <Suspense>{!this.state.hasFailed && <Scene {...this.props} />}</Suspense>
  }
}
