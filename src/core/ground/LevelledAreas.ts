import type { Shape } from '../layers/Shape'
import { ShapeTree } from '../layers/ShapeTree'
import type { Region } from '../region'
import { ease, mix, saturate } from '../scalar'
import type { Earthwork, Vertex } from './Earthwork'

/** The areas that have a `level`. */
export class LevelledAreas implements Earthwork {
  private readonly tree: ShapeTree
  /** Scratch space, with two numbers for each bank that a vertex lies on: the area's level, and how far up the bank. */
  private readonly banks: number[] = []

  /**
   * @param margin Vertices up to this far outside an area are levelled too, so that every triangle that touches it is
   * flat.
   */
  constructor(
    shapes: Shape[],
    private readonly margin: number,
  ) {
    // The bank reaches a whole `feather` beyond the edge, not the usual half.
    this.tree = new ShapeTree(shapes, margin, 1)
  }

  shape(vertex: Vertex): void {
    const { tree, banks, margin } = this
    const { x, z } = vertex
    let bankCount = 0
    // Later areas lie over earlier ones, so the search runs backward and ends at the first that holds the vertex.
    const rows = tree.rowsAround(x, z, margin)
    for (let index = rows.length - 1; index >= 0; index--) {
      const shape = tree.shapeIfNear(rows[index], x, z, margin)
      if (!shape) continue
      const outside = -shape.depthAt(x, z) - margin
      if (outside <= 0) {
        vertex.height = shape.level!
        vertex.firmness = 1
        break
      }
      if (outside >= shape.feather) continue
      banks[bankCount++] = shape.level!
      banks[bankCount++] = ease(saturate(outside / shape.feather))
    }
    for (let at = bankCount - 2; at >= 0; at -= 2) {
      vertex.height = mix(banks[at], vertex.height, banks[at + 1])
      vertex.firmness = Math.max(vertex.firmness, 1 - banks[at + 1])
    }
  }

  signature(region: Region): string {
    return this.tree.within(region).signature()
  }

  touches(region: Region): boolean {
    return this.tree.touches(region)
  }
}
