import { createContext, use } from 'react'
import { useStore } from 'zustand'
import type { TerrainHandle } from '../engine/handle/TerrainHandle'
import type { OwnProps } from '../engine/input/TerrainInput'
import type { TerrainEngine } from '../engine/TerrainEngine'
import type { TileState } from '../streaming/store'

export const EngineContext = createContext<TerrainEngine | null>(null)

/** The terrain's props in the render that is under way, which React may never commit. */
export const RenderedPropsContext = createContext<OwnProps | null>(null)

/** Returns the enclosing terrain's engine. `user` names the calling component or hook in the error. */
export function useEngine(user: string): TerrainEngine {
  const engine = use(EngineContext)
  if (!engine) throw new Error(`Sward: ${user} is outside <Terrain>. Move it inside one.`)
  return engine
}

/** The handle of the enclosing `<Terrain>`. */
export function useTerrain(): TerrainHandle {
  const engine = useEngine('useTerrain()')
  useStore(engine.live.edits.arrivals)
  engine.state.preview(use(RenderedPropsContext)!)
  return engine.handle
}

/** Subscribes to the enclosing `<Terrain>`'s store of patch tiles. */
export function useTiles<Selected>(selector: (state: TileState) => Selected): Selected {
  return useStore(useEngine('useTiles()').store, selector)
}
