import { useThree } from '@react-three/fiber'
import { useEffect } from 'react'
import type { TerrainEngine } from '../../../engine/TerrainEngine'
import { loadGltf } from './loadGltf'

/** Loads one glTF, and hands its scene or its failure to the engine. */
export default function GltfFile({ url, engine }: { url: string; engine: TerrainEngine }) {
  const renderer = useThree((state) => state.gl)
  useEffect(() => {
    let isMounted = true
    loadGltf(url, renderer).then(
      (scene) => isMounted && engine.setFile(url, scene),
      (error) => isMounted && engine.fail(error),
    )
    return () => {
      isMounted = false
      engine.setFile(url, undefined)
    }
  }, [engine, url, renderer])
  return null
}
