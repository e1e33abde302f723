import type { DrawnGround } from '../../streaming/DrawnGround'
import { Gauge } from '../../streaming/Gauge'
import { Row, type InstanceTileData } from '../../streaming/jobs/buildInstances'
import { GroundSnappedTile } from '../../streaming/GroundSnappedTile'
import type { Tile } from '../../streaming/Tile'

const stands = new WeakMap<InstanceTileData, InstanceTile>()
const root = new Gauge()

/** The plants of one foliage tile, where they stand. */
export class InstanceTile extends GroundSnappedTile<InstanceTileData> {
  private readonly heights = new Float32Array(this.data.count)

  static of(tile: Tile<InstanceTileData>, ground: DrawnGround): InstanceTile {
    let stand = stands.get(tile.resident!.data)
    if (!stand) stands.set(tile.resident!.data, (stand = new InstanceTile(tile)))
    stand.snapTo(ground)
    return stand
  }

  private constructor(tile: Tile<InstanceTileData>) {
    super(tile)
    for (let plant = 0; plant < this.data.count; plant++)
      this.heights[plant] = this.data.rows[plant * Row.length + Row.y]
  }

  /** Shrinks a gauge to a plant's root. */
  framePlant(plant: number, gauge: Gauge): Gauge {
    const { rows } = this.data
    gauge.minX = gauge.maxX = this.tile.region.minX + rows[plant * Row.length + Row.x]
    gauge.minZ = gauge.maxZ = this.tile.region.minZ + rows[plant * Row.length + Row.z]
    gauge.low = gauge.high = this.heights[plant]
    return gauge
  }

  protected snapBlock(block: number, _box: Gauge, ground: DrawnGround | undefined): void {
    const { data, heights, spans } = this
    spans[block * 2] = Infinity
    spans[block * 2 + 1] = -Infinity
    for (let plant = data.starts[block]; plant < data.starts[block + 1]; plant++) {
      this.framePlant(plant, root).low = data.rows[plant * Row.length + Row.y]
      ground?.drop(root)
      heights[plant] = root.low
      spans[block * 2] = Math.min(spans[block * 2], heights[plant])
      spans[block * 2 + 1] = Math.max(spans[block * 2 + 1], heights[plant])
    }
  }
}
