import { NOWHERE, squareAround } from '../region'
import type { SurfaceData } from './SurfaceData'
import type { TriangleIndex } from './TriangleIndex'

/** The remembered square grows while it holds fewer triangles than this, and shrinks when it holds twice as many. */
const FEW_TRIANGLES = 12
/** The limits of half its side, in metres. */
const SHORTEST_REACH = 0.01
const LONGEST_REACH = 64

/**
 * Lists the triangles over and under a point. Consecutive points are usually close together, so it remembers those of a
 * square around the last, which is many times quicker than a search of the index.
 */
export class NearbyTriangles {
  private triangles: number[] = []
  private square = NOWHERE
  private reach = 1

  constructor(
    private readonly data: SurfaceData,
    private readonly index: TriangleIndex,
  ) {}

  /** Returns at least the triangles that a vertical line through the point crosses. */
  at(x: number, z: number): readonly number[] {
    const { square } = this
    if (!(x >= square.minX && x <= square.maxX && z >= square.minZ && z <= square.maxZ)) this.search(x, z)
    return this.triangles
  }

  private search(x: number, z: number): void {
    const { positions, corners } = this.data
    const { minX, minZ, maxX, maxZ } = (this.square = squareAround(x, z, this.reach))
    const triangles: number[] = (this.triangles = [])
    const spans = (triangle: number, axis: number, min: number, max: number) => {
      const a = positions[corners[triangle * 3] * 3 + axis]
      const b = positions[corners[triangle * 3 + 1] * 3 + axis]
      const c = positions[corners[triangle * 3 + 2] * 3 + axis]
      return (a >= min || b >= min || c >= min) && (a <= max || b <= max || c <= max)
    }
    this.index.search({
      box: [minX, -Infinity, minZ, maxX, Infinity, maxZ],
      reachSquared: 0,
      visit: (triangle) => spans(triangle, 0, minX, maxX) && spans(triangle, 2, minZ, maxZ) && triangles.push(triangle),
    })
    // It is worth a few more triangles to keep the square wide enough for the points that are tested around one plant.
    const few = this.reach < 1 ? 4 * FEW_TRIANGLES : FEW_TRIANGLES
    if (triangles.length < few) this.reach = Math.min(1.4 * this.reach, LONGEST_REACH)
    else if (triangles.length > 2 * few && this.reach > SHORTEST_REACH) {
      this.reach /= 2
      // A square that is far too full would be slow for every point in it.
      if (triangles.length > 4 * few) this.search(x, z)
    }
  }
}
