import { useMemo } from 'react'
import { provideLandscapeCode } from '../core/provideLandscapeCode'
import type { InputOverride, TerrainInput } from '../engine/input/TerrainInput'
import type { TerrainEngine } from '../engine/TerrainEngine'
import { densityViewFeature } from '../features/densityView/densityViewFeature'
import type { FoliageRenderer } from '../features/foliage/FoliageRenderer'
import { useEngine } from '../react/context'

export type { TerrainInput }

/** The editor's and the brush's interface to a running terrain. Their other files do not use `TerrainEngine`. */
export function accessTerrain(engine: TerrainEngine) {
  const { handle, live, state } = engine
  return {
    handle,
    edits: live.edits,
    /** The object whose local space is the ground's space. */
    root: engine.root,
    /** A store of the layers and the wind that are being drawn. */
    shown: engine.shown,
    /** The live landscape, brought up to date with the props first. */
    current: () => engine.current(),
    /** The ground as of the last update, which is cheap enough to read in every frame. */
    ground: () => live.world?.ground,
    waterPlan: () => live.world?.waters?.plan,
    /** The point of the map that lies this many metres in front of the camera. */
    ahead(metres: number): number[] {
      const { position, forward } = engine.renderer!.viewer.lens
      return [position.x + metres * forward.x, position.z + metres * forward.z]
    },
    /** The props with the editor's changes on top. */
    input() {
      engine.current()
      return state.input
    },
    /** Passes the terrain's input through a function from now on. Call it again when the function's result changes. */
    overrideInput(override: InputOverride | undefined) {
      // An override may name a plant whose density field is to be shown.
      state.features.add(densityViewFeature)
      // It may also add roads, water, mountains or rules, and cannot suspend for their code as a component does.
      provideLandscapeCode()
      state.overrideInput(override)
    },
    /** Sets a handler that sees each error first. If it returns true, the terrain keeps running. */
    setRecovery: (recover: ((error: unknown) => boolean) | undefined) => void (engine.recover = recover),
    tiles: () => engine.store.getState().tiles,
    /** The plants that have a model, and the colours of the ground. The terrain must have settled. */
    looks() {
      const renderer = engine.renderer!
      const feature = [...state.features.uses.keys()].find(({ name }) => name === 'foliage')
      const foliage = feature && (renderer.rendererOf(feature) as FoliageRenderer)
      return { foliage: foliage?.modelled ?? [], palette: renderer.environment.palette }
    },
    /** What the default camera draws, in all and by plant. It is undefined while there is no renderer. */
    drawStats() {
      engine.prepare()
      return engine.renderer?.stats()
    },
  }
}

export type TerrainAccess = ReturnType<typeof accessTerrain>

/** `component` is named in the error when there is no enclosing `<Terrain>`. */
export function useTerrainAccess(component: string): TerrainAccess {
  const engine = useEngine(component)
  return useMemo(() => accessTerrain(engine), [engine])
}
