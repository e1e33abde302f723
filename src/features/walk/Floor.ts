import type { Vector3 } from 'three'
import type { TrianglePoint } from '../../core/ground/triangles'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import { GroundTransform } from '../../engine/handle/GroundTransform'

/** Metres. In deeper water a walker swims. */
const WADING_DEPTH = 1.2

/** Finds what a walker stands on. On a `surface` that may lie under a bridge or a cave's roof. */
export class Floor {
  private readonly transform: GroundTransform
  /** The vertical from the eye downward, as the lower and upper corners of a box. */
  private readonly line = [0, -Infinity, 0, 0, 0, 0]
  private highest = -Infinity

  constructor(private readonly engine: TerrainEngine) {
    this.transform = new GroundTransform(engine.root)
  }

  /** Returns the world height of the ground below the eye, or else of the topmost ground there, if there is any. */
  heightUnder(eye: Vector3): number | undefined {
    const top = this.engine.handle.heightAt(eye.x, eye.z)
    const mesh = this.engine.live.world?.ground.mesh
    if (top === undefined) return undefined
    if (top < eye.y || !mesh) return top + this.floatingAt(eye)

    const { transform, line } = this
    transform.update()
    const { x, y, z } = transform.point.copy(eye).applyMatrix4(transform.toGround)
    line[0] = line[3] = x
    line[2] = line[5] = z
    line[4] = y
    this.highest = -Infinity
    mesh.forEachCrossing(line, 1, this.keepHighest)
    if (this.highest === -Infinity) return top
    transform.point.set(x, this.highest, z)
    return transform.worldHeight
  }

  /** Returns the metres by which water lifts a walker off its bed. */
  private floatingAt({ x, z }: Vector3): number {
    const { handle, live } = this.engine
    return Math.max(0, ((live.world?.waters && handle.waterAt(x, z)?.depth) ?? 0) - WADING_DEPTH)
  }

  private readonly keepHighest = (_point: TrianglePoint, height: number) => {
    this.highest = Math.max(this.highest, height)
  }
}
