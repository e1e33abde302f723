import type { Camera, Scene, WebGLRenderer } from 'three'
import type { LandscapeDescription } from '../core/description/types'
import type { Heightmap } from '../core/raster'
import type { SceneryOptions } from './TerrainRenderer'
import type { ObjectOrRef } from '../features/surface/SurfaceTracker'
import type { ViewOptions } from './view/Viewer'
import type { WindProps } from './environment/WindState'

export interface TerrainOptions extends SceneryOptions, ViewOptions {
  workers: number
  viewer?: ObjectOrRef
  surface?: ObjectOrRef
}

/** Everything that a terrain should show. */
export interface TerrainInput {
  description: LandscapeDescription
  heightmap?: Heightmap
  wind: WindProps
  options: TerrainOptions
}

/** What the engine needs from the canvas that it is in. */
export interface CanvasHost {
  getState(): {
    gl: WebGLRenderer
    scene: Scene
    camera: Camera
    size: { height: number }
    frameloop: string
    invalidate(): void
  }
  /** 0..1, and 1 only when settled. */
  onProgress(share: number): void
  onError(error: unknown): void
  /** An error that the terrain survives. */
  onSetback(error: Error): void
}

export interface TerrainSource {
  read(): TerrainInput
  /** Looks for changes that nobody announces, and calls `markStale` for them. */
  poll(): void
  /** False while React has the terrain hidden, when its children are not to be believed. */
  readonly isActive: boolean
}
