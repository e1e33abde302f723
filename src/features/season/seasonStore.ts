import type { Object3D } from 'three'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { SeasonSettings } from './seasonSettings'

interface SeasonState {
  /** The props of the scene's `<Season>`, while one is mounted. */
  props?: Partial<SeasonSettings>
  /** What an editor has changed on top of them. */
  edited?: Partial<SeasonSettings>
}

const byScene = new WeakMap<Object3D, StoreApi<SeasonState>>()

/** Returns the store through which a scene's `<Season>` and an editor meet, wherever each is in the tree. */
export function seasonStoreOf(scene: Object3D): StoreApi<SeasonState> {
  if (!byScene.has(scene))
    byScene.set(
      scene,
      createStore<SeasonState>(() => ({})),
    )
  return byScene.get(scene)!
}
