import { Matrix4, Quaternion, Ray, Vector3, type Raycaster } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'
import { Bounds } from '../../../streaming/Bounds'
import { BLOCKS } from '../../../streaming/jobs/blocks'
import type { TreeTileData } from '../../../streaming/jobs/buildTrees'
import { readField, TreeField } from '../../../streaming/jobs/treeRecord'
import { LodMetrics } from '../../../streaming/LodMetrics'
import { hitOnParts, plantAt, type PlantHit } from '../pick'
import type { TreeParts } from './TreeParts'

const UP = new Vector3(0, 1, 0)

/** Returns a tree's matrix in the ground's space, as `treeRecord.glsl` reads it. */
export function matrixOf({ records, largest }: TreeTileData, tree: number, root: Vector3, modelScale: number): Matrix4 {
  const [x, z] = [TreeField.leanX, TreeField.leanZ]
    .map((field) => (63 * readField(records, tree, field) - 31) / 31)
    .map((value) => value * Math.abs(value))
  const lean = new Quaternion(z, 0, -x, Math.sqrt(Math.max(1 - x * x - z * z, 0))).normalize()
  const turn = new Quaternion().setFromAxisAngle(UP, 2 * Math.PI * readField(records, tree, TreeField.yaw))
  const [wide, tall] = [TreeField.wide, TreeField.tall].map((field) => readField(records, tree, field))
  const scale = new Vector3(wide, tall, wide).multiplyScalar(largest * modelScale)
  return new Matrix4().compose(root, lean.multiply(turn), scale)
}

/** Returns one hit for each drawn tree that the ray meets. Those that are impostors are tested by their coarsest mesh. */
export function pickFarTrees(trees: TreeParts, context: RenderContext, raycaster: Raycaster): PlantHit[] {
  const { tree: tiles, pool, layer, detail } = trees
  const { view } = context.environment.viewer
  const { matrixWorld } = context.root
  const ray = new Ray().copy(raycaster.ray).applyMatrix4(matrixWorld.clone().invert())
  const [bounds, metrics, root] = [new Bounds(), new LodMetrics(), new Vector3()]
  const measure = () =>
    tiles.thinning.thin(metrics.measureDistance(bounds, view).measureRange(bounds, view, tiles.thinning))
  const hits: PlantHit[] = []
  for (const tile of tiles.drawn) {
    const allocation = pool.allocations.get(tile)
    // Tiles with rows are picked like those of any other plant.
    if (!allocation || allocation.data.rows.length > 0) continue
    const { data } = allocation
    const size = Math.hypot(detail.spread, Math.max(detail.top, -detail.bottom)) * data.largest
    const rounding = (tile.region.maxX - tile.region.minX) / 2 ** 14
    for (let block = 0; block < BLOCKS; block++) {
      if (!allocation.getBlockBounds(block, bounds)) continue
      const { minX, minZ, maxX, maxZ, low, high } = bounds
      root.set(minX + maxX, low + high, minZ + maxZ).divideScalar(2)
      if (ray.distanceToPoint(root) > size + Math.hypot(maxX - minX, high - low, maxZ - minZ) / 2) continue
      const end = data.starts[block] + allocation.countBelow(block, measure())
      for (let tree = data.starts[block]; tree < end; tree++) {
        if (ray.distanceToPoint(allocation.getRoot(tree, root, true)) > size) continue
        bounds.setFromPoint(root)
        if (tree - data.starts[block] >= allocation.countBelow(block, measure())) continue
        const { variants } = layer.model!
        const { levels } = variants[Math.round(63 * readField(data.records, tree, TreeField.variant)) % variants.length]
        const matrix = matrixOf(data, tree, root, layer.props.modelScale ?? 1).premultiply(matrixWorld)
        const hit = hitOnParts(levels.at(-1)!, matrix, raycaster)
        const plant = hit && plantAt(layer, allocation.getRoot(tree, root, false), rounding)
        if (plant) hits.push({ ...hit, plant })
      }
    }
  }
  return hits
}
