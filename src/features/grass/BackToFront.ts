import type { Vector3 } from 'three'
import { Gauge } from '../../streaming/Gauge'
import { DepthOrder } from '../../engine/view/DepthOrder'
import type { Viewpoint } from '../../streaming/Viewpoint'
import type { BlockList } from './BlockList'
import type { ChunkMesh } from './ChunkMesh'

/** Lists blended blades one by one, the furthest first. */
export class BackToFront {
  private readonly order = new DepthOrder()
  /** For each blade: its run's place in the list, and its index in the run. */
  private readonly sources: number[] = []
  private readonly box = new Gauge()
  private readonly root = new Gauge()

  fill(mesh: ChunkMesh, blocks: BlockList, view: Viewpoint, anchor: Vector3): void {
    const { order, sources, box, root } = this
    order.count = 0
    for (let place = 0; place < blocks.length; place++) {
      const { slot, block, count } = blocks.at(place)
      slot.frameBlock(block, box)
      for (let index = 0; index < count; index++) {
        slot.frameBlade(slot.data.starts[block] + index, block, box, root)
        // Upright plants overlap by their distance on the map, whatever their heights.
        root.low = root.high = view.y
        const blade = order.add(root.from(view))
        sources[blade * 2] = place
        sources[blade * 2 + 1] = index
      }
    }
    order.sort()
    for (let place = order.count - 1; place >= 0; place--) {
      const blade = order.at(place)
      mesh.addRun(blocks.at(sources[blade * 2]), sources[blade * 2 + 1], 1, anchor)
    }
  }
}
