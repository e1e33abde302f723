import type { Object3D } from 'three'
import { createStore } from 'zustand/vanilla'

/**
 * The errors that components must throw to their error boundaries, keyed by each component's marker. An error that
 * stops the whole terrain has the key `null`.
 */
export class ErrorStore {
  readonly store = createStore<ReadonlyMap<Object3D | null, Error>>(() => new Map())

  /** The error that stopped the whole terrain, if any has. */
  get fatal(): Error | undefined {
    return this.store.getState().get(null)
  }

  /** The fatal error or, without one, the first error of a child. */
  get any(): Error | undefined {
    return this.fatal ?? this.store.getState().values().next().value
  }

  /** Returns false if that component has already failed. */
  add(marker: Object3D | null, error: Error): boolean {
    const known = this.store.getState()
    if (known.has(marker)) return false
    this.store.setState(new Map(known).set(marker, error), true)
    return true
  }

  /** Forgets the errors of the components that a boundary has unmounted. */
  forgetUnmounted(isMounted: (marker: Object3D) => boolean): void {
    const known = this.store.getState()
    const kept = [...known].filter(([marker]) => !marker || isMounted(marker))
    if (kept.length < known.size) this.store.setState(new Map(kept), true)
  }
}
