import type { Camera, Material, Object3D } from 'three'
import type { DepthMaps } from './DepthMaps'
import type { LandPanorama } from './LandPanorama'

/** The textures that the renderer fills for the water's material. */
export interface WaterMaps {
  depths: DepthMaps
  land: LandPanorama
}

/** The water's material on one back end. */
export interface WaterMaterial {
  readonly material: Material
  /** The bytes of its own textures. */
  readonly bytes: number
  /** The level at which the scene is mirrored, if it is. */
  mirrorLevel: number | undefined
  /** Whether the mirrored scene is being drawn now. */
  readonly isMirroring: boolean
  /** Follows the wind, the clock and the scene's background. Call it before the water is drawn. */
  update(): void
  /** Draws the mirrored scene, if there is to be one. Call it when three is about to draw the water's mesh. */
  drawMirror(mesh: Object3D, camera: Camera): void
  dispose(): void
}
