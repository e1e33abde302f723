import type { Object3D } from 'three'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { DaylightSettings } from './daylightSettings'

interface DaylightState {
  /** The props of the scene's `<Daylight>`, while one is mounted. */
  props?: Partial<DaylightSettings>
  /** What an editor has changed on top of them. */
  edited?: Partial<DaylightSettings>
}

const byScene = new WeakMap<Object3D, StoreApi<DaylightState>>()

/** Returns the store through which a scene's `<Daylight>` and an editor meet, wherever each is in the tree. */
export function daylightStoreOf(scene: Object3D): StoreApi<DaylightState> {
  if (!byScene.has(scene))
    byScene.set(
      scene,
      createStore<DaylightState>(() => ({})),
    )
  return byScene.get(scene)!
}
