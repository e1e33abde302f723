import type { Object3D } from 'three'
import { createStore, type StoreApi } from 'zustand/vanilla'
import { memoize } from '../../core/memoize'

/** Connects a component that a scene has only once, such as `<Daylight>`, to an editor anywhere in the same scene. */
export type ScenePropsStore<Props> = StoreApi<{
  /** The component's props, while it is mounted. */
  props?: Props
  /** What an editor has changed on top of them. */
  edited?: Props
}>

/** Returns a function that gives each scene its own store. */
export function storePerScene<Props>(): (scene: Object3D) => ScenePropsStore<Props> {
  return memoize(() => createStore(() => ({})))
}
