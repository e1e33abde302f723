import type { Camera, Matrix4, RenderTarget, Scene } from 'three'

/** Ripples blur a reflection, so it is drawn at this share of the canvas's width and height. */
export const MIRROR_RESOLUTION = 0.75

/** Draws the scene as a flat mirror shows it. */
export interface Mirror {
  readonly target: RenderTarget
  /** Turns a point of the mirror's plane, as (x, y, 0, 1), into a place in the target. */
  readonly textureMatrix: Matrix4
  /** 1 if the target's rows are counted from the bottom, and −1 if from the top. */
  readonly rowDirection: number
  /** The mirror faces along +Z of its plane. */
  draw(scene: Scene, camera: Camera, planeToWorld: Matrix4): void
  dispose(): void
}
