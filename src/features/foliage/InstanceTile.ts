import { Vector3 } from 'three'
import type { Bounds } from '../../streaming/Bounds'
import type { DrawnGround } from '../../streaming/DrawnGround'
import { GroundSnappedTile } from '../../streaming/GroundSnappedTile'
import { Row, type InstanceTileData } from '../../streaming/jobs/buildInstances'
import type { Tile } from '../../streaming/Tile'

const byTileData = new WeakMap<InstanceTileData, InstanceTile>()
const root = new Vector3()

/** The instances of one foliage tile, with their roots snapped to the ground as it is drawn. */
export class InstanceTile extends GroundSnappedTile<InstanceTileData> {
  private readonly heights = new Float32Array(this.data.count)

  static of(tile: Tile<InstanceTileData>, ground: DrawnGround): InstanceTile {
    let tileInstances = byTileData.get(tile.resident!.data)
    if (!tileInstances) byTileData.set(tile.resident!.data, (tileInstances = new InstanceTile(tile)))
    tileInstances.snapTo(ground)
    return tileInstances
  }

  private constructor(tile: Tile<InstanceTileData>) {
    super(tile)
    for (let plant = 0; plant < this.data.count; plant++)
      this.heights[plant] = this.data.rows[plant * Row.length + Row.y]
  }

  /** Sets `target` to a plant's root. */
  getRoot(plant: number, target: Vector3): Vector3 {
    const { rows } = this.data
    target.x = this.tile.region.minX + rows[plant * Row.length + Row.x]
    target.z = this.tile.region.minZ + rows[plant * Row.length + Row.z]
    target.y = this.heights[plant]
    return target
  }

  protected snapBlock(block: number, _box: Bounds, ground: DrawnGround | undefined): void {
    const { data, heights, spans } = this
    spans[block * 2] = Infinity
    spans[block * 2 + 1] = -Infinity
    for (let plant = data.starts[block]; plant < data.starts[block + 1]; plant++) {
      this.getRoot(plant, root).y = data.rows[plant * Row.length + Row.y]
      ground?.snap(root)
      heights[plant] = root.y
      spans[block * 2] = Math.min(spans[block * 2], heights[plant])
      spans[block * 2 + 1] = Math.max(spans[block * 2 + 1], heights[plant])
    }
  }
}
