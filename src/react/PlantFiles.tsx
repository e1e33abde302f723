import { lazy, Suspense } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import type { TerrainEngine } from '../engine/TerrainEngine'

// On demand, so that an app with built-in plants alone ships no glTF loader.
const GltfFile = lazy(() => import('../features/foliage/gltf/GltfFile'))

/** Loads the `src` of every plant. Each has its own boundary, so the rest of the landscape does not wait. */
export function PlantFiles({ engine }: { engine: TerrainEngine }) {
  const urls = useStore(
    engine.shown,
    useShallow(({ layers }) => [
      ...new Set(layers.flatMap(({ plants }) => plants.flatMap((plant) => ('src' in plant && plant.src) || []))),
    ]),
  )
  return urls.map((url) => (
    <Suspense key={url}>
      <GltfFile url={url} engine={engine} />
    </Suspense>
  ))
}
