import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import type { Ground } from '../../core/ground/Ground'
import type { Landscape } from '../../core/Landscape'
import { grow, type Region } from '../../core/region'
import { clamp } from '../../core/scalar'

const IDENTITY = new Matrix4()
const FAR = 1e9

/** Converts points and regions between world space and the space of a terrain's ground. */
export class GroundTransform {
  readonly toWorld: Matrix4
  readonly toGround = new Matrix4()
  /** The result of `drop`, in the ground's space. */
  readonly point = new Vector3()

  constructor(private readonly root: Object3D) {
    this.toWorld = root.matrixWorld
  }

  get isIdentity(): boolean {
    return this.toWorld.equals(IDENTITY)
  }

  /** The world y of `point`. */
  get worldHeight(): number {
    const { elements } = this.toWorld
    const { x, y, z } = this.point
    return elements[1] * x + elements[5] * y + elements[9] * z + elements[13]
  }

  update(): void {
    this.root.updateWorldMatrix(true, false)
    this.toGround.copy(this.toWorld).invert()
  }

  /**
   * Sets `point` to the ground below or above a world position. If there is none, it returns false and sets only x and
   * z.
   */
  drop(landscape: Landscape | undefined, x: number, z: number): boolean {
    const { point } = this
    const { elements } = this.toWorld
    // A tilted ground, such as a bobbing island, needs a few steps to meet the vertical.
    const steps = elements[4] === 0 && elements[6] === 0 ? 1 : 5
    for (let step = 0, y = elements[13]; step < steps; step++) {
      point.set(x, y, z).applyMatrix4(this.toGround)
      const height = landscape?.heightAt(point.x, point.z)
      if (height === undefined) return false
      point.y = height
      y = this.worldHeight
    }
    return true
  }

  /** Returns a region in the ground's space that covers all the ground inside a region of the world. */
  groundRegion(region: Region, ground: Ground): Region {
    const { bounds } = ground
    const middle = this.toWorld.elements[13]
    const reach = bounds
      ? Math.hypot(...Object.values(bounds), ...ground.heightSpan(bounds)) * this.toWorld.getMaxScaleOnAxis()
      : 100
    const corner = (x: number, y: number, z: number) => new Vector3(clamp(x, -FAR, FAR), y, clamp(z, -FAR, FAR))
    const { min, max } = new Box3(
      corner(region.minX, middle - reach, region.minZ),
      corner(region.maxX, middle + reach, region.maxZ),
    ).applyMatrix4(this.toGround)
    return grow({ minX: min.x, minZ: min.z, maxX: max.x, maxZ: max.z }, 1e-6)
  }
}
