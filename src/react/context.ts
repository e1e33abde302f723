import { createContext, use } from 'react'
import { useStore } from 'zustand'
import type { TerrainHandle } from '../engine/handle/TerrainHandle'
import type { TileState } from '../streaming/store'
import type { Registry } from './Registry'

export const RegistryContext = createContext<Registry | null>(null)

/** `user` is the component or hook that asks, for the error. */
export function useRegistry(user: string): Registry {
  const registry = use(RegistryContext)
  if (!registry) throw new Error(`Sward: ${user} is outside <Terrain>. Move it inside one.`)
  return registry
}

/** The handle of the enclosing `<Terrain>`. */
export function useTerrain(): TerrainHandle {
  return useRegistry('useTerrain()').handle
}

/** Subscribes to the enclosing `<Terrain>`'s store of patch tiles. */
export function useTiles<Selected>(selector: (state: TileState) => Selected): Selected {
  return useStore(useRegistry('useTiles()').engine.store, selector)
}
