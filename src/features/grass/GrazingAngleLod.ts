import { Vector3 } from 'three'
import type { CameraView } from '../../engine/view/CameraView'
import type { Bounds } from '../../streaming/Bounds'
import { PAINT_SHIFT } from '../../streaming/jobs/bladeRecord'
import { BLOCKS } from '../../streaming/jobs/blocks'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { LodMetrics } from '../../streaming/LodMetrics'
import type { BladeAllocation } from './BladeAllocation'
import { decodeNormal, decodeRoot } from './decodeBlade'
import type { GrassLook } from './GrassLook'

/** These two must match `thinning.glsl`. */
const LEAST_KEPT = 0.3
const FULLY_WIDENED = 0.02
/** This allows for roots that were snapped to coarser ground, which is drawn within two pixels of the finest. */
const SNAPPING_SLACK = 0.005
/** A block's plane has its first blade's normal, its lowest root along that, and the most that other normals differ. */
const PLANE_FLOATS = 5

const planesByTile = new WeakMap<BladeTile, Float64Array>()
const [first, normal, root] = [new Vector3(), new Vector3(), new Vector3()]

/** Fits a plane to the roots of one block, which must have some. */
function fitPlane(tile: BladeTile, block: number, bounds: Bounds, planes: Float64Array): void {
  const { extras, starts } = tile
  const at = block * PLANE_FLOATS
  decodeNormal(tile, starts[block], first).toArray(planes, at)
  let least = Infinity
  let deviation = 0
  for (let blade = starts[block]; blade < starts[block + 1]; blade++) {
    least = Math.min(least, first.dot(decodeRoot(tile, blade, block, bounds, root)))
    // An overhang's normal is folded, and could point anywhere.
    deviation = Math.max(deviation, decodeNormal(tile, blade, normal).y < 0 ? 2 : normal.distanceTo(first))
    // The shader keeps every painted or brush-thinned blade at grazing angles, so its whole block must be drawn.
    if (extras && extras[blade] >>> PAINT_SHIFT !== 0) deviation = Infinity
  }
  planes[at + 3] = least
  planes[at + 4] = deviation + SNAPPING_SLACK
}

/**
 * Where the eye only grazes the ground, blades hide each other many times over, so `thinning.glsl` keeps fewer.
 * This is the most that it can keep in a block.
 */
export class GrazingAngleLod {
  constructor(private readonly view: CameraView) {}

  /** Lowers the cut that `Thinning` has found for a block with these bounds. */
  thin(metrics: LodMetrics, bounds: Bounds, { data }: BladeAllocation, block: number, look: GrassLook): void {
    const { eye } = this.view
    const { share } = metrics
    if (share >= 1 || eye.w === 0 || look.hiddenBelow === 0) return
    let planes = planesByTile.get(data)
    if (!planes) planesByTile.set(data, (planes = new Float64Array(BLOCKS * PLANE_FLOATS)))
    const at = block * PLANE_FLOATS
    // A fitted plane's last number is never 0.
    if (planes[at + 4] === 0) fitPlane(data, block, bounds, planes)

    const above = planes[at] * eye.x + planes[at + 1] * eye.y + planes[at + 2] * eye.z - planes[at + 3]
    const dx = Math.max(bounds.minX - eye.x, 0, eye.x - bounds.maxX)
    const dy = Math.max(bounds.low - eye.y, 0, eye.y - bounds.high)
    const dz = Math.max(bounds.minZ - eye.z, 0, eye.z - bounds.maxZ)
    const steepest = Math.max(above, 0) / (Math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6) + planes[at + 4]
    const needed = (steepest / look.hiddenBelow) * Math.max(1, FULLY_WIDENED / share)
    metrics.cut *= Math.min(Math.max(needed, LEAST_KEPT, Math.sqrt(share)), 1)
  }
}
