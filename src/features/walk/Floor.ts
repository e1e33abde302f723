import { Ray, Vector3 } from 'three'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import { GroundTransform } from '../../engine/handle/GroundTransform'

const SEARCH_MARGIN = 1e-3
/** Metres. In deeper water a walker swims. */
const WADING_DEPTH = 1.2

/** Finds what a walker stands on. On a `surface` that may lie under a bridge or a cave's roof. */
export class Floor {
  private readonly transform: GroundTransform
  private readonly ray = new Ray(new Vector3(), new Vector3(0, -1, 0))
  private readonly corners = [new Vector3(), new Vector3(), new Vector3()] as const
  private readonly hit = new Vector3()
  private readonly region = { minX: 0.5, minZ: 0.5, maxX: 0.5, maxZ: 0.5 }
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

    const { transform, region } = this
    transform.update()
    const { x, z } = this.ray.origin.copy(eye).applyMatrix4(transform.toGround)
    region.minX = x - SEARCH_MARGIN
    region.minZ = z - SEARCH_MARGIN
    region.maxX = x + SEARCH_MARGIN
    region.maxZ = z + SEARCH_MARGIN
    this.highest = -Infinity
    mesh.forEachTriangle(region, this.testTriangle)
    if (this.highest === -Infinity) return top
    transform.point.set(x, this.highest, z)
    return transform.worldHeight
  }

  /** Returns the metres by which water lifts a walker off its bed. */
  private floatingAt({ x, z }: Vector3): number {
    const { handle, live } = this.engine
    return Math.max(0, ((live.world?.waters && handle.waterAt(x, z)?.depth) ?? 0) - WADING_DEPTH)
  }

  private readonly testTriangle = (triangle: number) => {
    const { corners, hit } = this
    const { positions } = this.engine.live.world!.ground.mesh!
    for (let corner = 0; corner < 3; corner++) corners[corner].fromArray(positions, 9 * triangle + 3 * corner)
    if (this.ray.intersectTriangle(corners[0], corners[1], corners[2], false, hit))
      this.highest = Math.max(this.highest, hit.y)
  }
}
