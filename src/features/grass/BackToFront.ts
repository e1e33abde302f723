import { Vector3 } from 'three'
import { DepthOrder } from '../../engine/view/DepthOrder'
import { Bounds } from '../../streaming/Bounds'
import { LodMetrics } from '../../streaming/LodMetrics'
import type { Viewpoint } from '../../streaming/Viewpoint'
import type { BlockList } from './BlockList'
import type { ChunkMesh } from './ChunkMesh'
import { decodeRoot } from '../../streaming/jobs/decodeBlade'

/** Lists blended blades one by one, the furthest first. */
export class BackToFront {
  private readonly order = new DepthOrder()
  /** It holds two numbers for each blade: its run's place in the list, and its index in the run. */
  private readonly sources: number[] = []
  private readonly box = new Bounds()
  private readonly root = new Vector3()
  private readonly rootBounds = new Bounds()
  private readonly metrics = new LodMetrics()

  fill(mesh: ChunkMesh, blocks: BlockList, view: Viewpoint, anchor: Vector3): void {
    const { order, sources, box, root, rootBounds, metrics } = this
    order.count = 0
    for (let place = 0; place < blocks.length; place++) {
      const { allocation, block, count } = blocks.at(place)
      allocation.getBlockBounds(block, box)
      for (let index = 0; index < count; index++) {
        decodeRoot(allocation.data, allocation.data.starts[block] + index, block, box, root)
        // Only the horizontal distance counts, because it alone decides which upright plant is in front.
        root.y = view.y
        const blade = order.add(metrics.measureDistance(rootBounds.setFromPoint(root), view))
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
