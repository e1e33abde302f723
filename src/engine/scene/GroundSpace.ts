import { Group, type Object3D } from 'three'

/** A group whose children lie in the ground's space, wherever it is mounted and however the ground moves. */
export class GroundSpace extends Group {
  /** What grows on a surface is no part of it, even when it is mounted inside it. */
  readonly isSwardRoot = true

  constructor(private readonly ground?: Object3D) {
    super()
  }

  override updateMatrix(): void {
    const { ground, parent } = this
    if (!ground || !parent) return
    ground.updateWorldMatrix(true, false)
    this.matrix.copy(parent.matrixWorld).invert().multiply(ground.matrixWorld)
    this.matrixWorldNeedsUpdate = true
  }
}
