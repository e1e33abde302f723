import type { Object3D, Scene } from 'three'
import type { TileTree } from '../streaming/TileTree'
import type { AssetCache } from './assets/AssetCache'
import type { Backend } from './Backend'
import type { Environment } from './environment/Environment'
import type { CameraViews } from './view/CameraViews'

/** The part of a landscape that caused an error. */
export type ErrorOwner = { plant: string } | { layer: string } | { marker: Object3D }

/** What a terrain offers to the renderers of its features. */
export interface RenderContext {
  readonly backend: Backend
  readonly environment: Environment
  readonly assets: AssetCache
  readonly views: CameraViews
  /** Holds all that the terrain draws. Its space is the ground's. */
  readonly root: Object3D
  readonly scene: Scene
  /** The tile quadtrees of every feature. */
  readonly trees: readonly TileTree[]
  requestFrame(): void
  /**
   * Call it from a renderer's `update` to have every feature set again, with the same props, before the frame is drawn.
   */
  refresh(): void
  /** Sends an error to the boundary around its owner's component. The terrain goes on if that boundary is inside it. */
  reportError(error: unknown, owner: ErrorOwner): void
}
