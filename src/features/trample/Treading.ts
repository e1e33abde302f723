import type { Object3D, WebGLRenderer } from 'three'
import type { Ground } from '../../core/ground/Ground'
import type { RenderContext } from '../../engine/RenderContext'

export interface TrampleProps {
  /** Metres around the object in which plants are pressed aside. @defaultValue 0.6 */
  radius?: number
  /** 0..1: at 1 the grass under it lies flat. @defaultValue 1 */
  strength?: number
  /** Seconds until the trail has stood up again. @defaultValue 4 */
  recovery?: number
}

export interface Trampler extends Required<TrampleProps> {
  object: Object3D
}

/** Draws the trails on one terrain. */
export interface Trails {
  /** Returns whether they are still changing. */
  update(seconds: number, ground: Ground, root: Object3D): boolean
  restore(): void
  dispose(): void
}

/** What treads on the terrains of one canvas, whether or not it is inside them. */
export interface Treading {
  readonly tramplers: Trampler[]
  /** Brought by the first `<Trample>`, so that an app without one ships none of it. */
  createTrails(field: RenderContext): Trails
}

export const treadingByCanvas = new WeakMap<WebGLRenderer, Treading>()
