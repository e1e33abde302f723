import { useGLTF } from '@react-three/drei'
import { useEffect } from 'react'
import type { TerrainEngine } from '../render/TerrainEngine'

/** Loads one glTF through drei, with its cache and decoders, and hands its scene to the engine. */
export default function GltfFile({ url, engine }: { url: string; engine: TerrainEngine }) {
  const { scene } = useGLTF(url)
  useEffect(() => {
    engine.setFile(url, scene)
    return () => engine.setFile(url, undefined)
  }, [engine, url, scene])
  return null
}
