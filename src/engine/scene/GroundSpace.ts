import { Group, type Object3D } from 'three'

/** A group whose children lie in the ground's space, wherever it is mounted and however the ground moves. */
export class GroundSpace extends Group {
  /** Marks this group as Sward's own, so that it does not count as part of a `surface` that it is mounted in. */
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
