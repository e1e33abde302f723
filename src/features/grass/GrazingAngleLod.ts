import type { CameraView } from '../../engine/view/CameraView'
import type { Bounds } from '../../streaming/Bounds'
import { BLADE_WORDS, HEIGHT_STEPS, PAINT_SHIFT, PLACE_STEPS } from '../../streaming/jobs/bladeRecord'
import { BLOCKS } from '../../streaming/jobs/blocks'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { LodMetrics } from '../../streaming/LodMetrics'
import type { BladeAllocation } from './BladeAllocation'
import type { GrassLook } from './GrassLook'

/** These two must match `thinning.glsl`. */
const LEAST_KEPT = 0.3
const FULLY_WIDENED = 0.02
/** This allows for roots that were snapped to coarser ground, which is drawn within two pixels of the finest. */
const SNAPPING_SLACK = 0.005
/**
 * Each block's plane has its first blade's normal, its lowest root along that normal, and the largest deviation from
 * it.
 */
const PLANE_FLOATS = 5

const fitted = new WeakMap<BladeTile, Float64Array>()

/** Fits a plane to the roots of each block. It decodes the records as `bladeRecord.glsl` does. */
function fitPlanes({ records, extras, starts, spans }: BladeTile, side: number): Float64Array {
  const planes = new Float64Array(BLOCKS * PLANE_FLOATS)
  for (let block = 0; block < BLOCKS; block++) {
    const at = block * PLANE_FLOATS
    const rise = (spans[block * 2 + 1] - spans[block * 2]) / HEIGHT_STEPS
    let least = Infinity
    let normalDeviation = 0
    for (let blade = starts[block]; blade < starts[block + 1]; blade++) {
      const place = records[blade * BLADE_WORDS]
      const stance = records[blade * BLADE_WORDS + 1]
      const x = ((stance >>> 12) & 127) / 63 - 1
      const z = ((stance >>> 19) & 127) / 63 - 1
      const y = 1 - Math.abs(x) - Math.abs(z)
      const scale = 1 / Math.sqrt(x * x + y * y + z * z)
      if (blade === starts[block]) planes.set([x * scale, y * scale, z * scale], at)
      const along = planes[at] * (place & (PLACE_STEPS - 1)) + planes[at + 2] * ((place >>> 11) & (PLACE_STEPS - 1))
      least = Math.min(least, (along * side) / PLACE_STEPS + planes[at + 1] * rise * (stance & HEIGHT_STEPS))
      // An overhang's normal is folded, and could point anywhere.
      normalDeviation = Math.max(
        normalDeviation,
        y < 0 ? 4 : 2 - 2 * scale * (x * planes[at] + y * planes[at + 1] + z * planes[at + 2]),
      )
      // The shader keeps every painted or brush-thinned blade at grazing angles, so its whole block must be drawn.
      if (extras && extras[blade] >>> PAINT_SHIFT !== 0) normalDeviation = Infinity
    }
    planes[at + 3] = least
    planes[at + 4] = Math.sqrt(normalDeviation) + SNAPPING_SLACK
  }
  return planes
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
    const side = bounds.maxX - bounds.minX
    let planes = fitted.get(data)
    if (!planes) fitted.set(data, (planes = fitPlanes(data, side)))

    const at = block * PLANE_FLOATS
    const x = eye.x - bounds.minX
    const z = eye.z - bounds.minZ
    const above =
      planes[at] * x + planes[at + 1] * (eye.y - data.spans[block * 2]) + planes[at + 2] * z - planes[at + 3]
    const dx = Math.max(-x, 0, x - side)
    const dy = Math.max(bounds.low - eye.y, 0, eye.y - bounds.high)
    const dz = Math.max(-z, 0, z - side)
    const steepest = Math.max(above, 0) / (Math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6) + planes[at + 4]
    const needed = (steepest / look.hiddenBelow) * Math.max(1, FULLY_WIDENED / share)
    metrics.cut *= Math.min(Math.max(needed, LEAST_KEPT, Math.sqrt(share)), 1)
  }
}
