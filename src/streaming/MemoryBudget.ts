import { areaOf } from '../core/region'
import type { PlantTree } from './PlantTree'
import { MAX_ZOOM_BEHIND } from './Viewpoint'

/** Plants stored for each that the law of thinning shows all round: coarser tiles stand by, and tiles come in steps. */
const STORED_PER_SHOWN = 4.2
/** The share of all directions that the reference camera sees. */
const IN_VIEW = 0.22
const BYTES_PER_PLANT = { blades: 14, instances: 108, list: 0 }
const RINGS = 48
const MEBIBYTE = 2 ** 20

/** What one plant's tiles take all round a viewer on level ground, for a camera of that zoom and floor. */
function bytesFor(tree: PlantTree, detail: number, zoom: number, nearest: number): number {
  const { thinning, planting, world } = tree
  const area = world.ground.bounds ? areaOf(world.ground.bounds) : Infinity
  const reach = Math.min(thinning.reach, Math.sqrt(area / Math.PI))
  let shown = 0
  for (let ring = 0; ring < RINGS && reach > 0; ring++) {
    // The rings widen outward, as the plants thin.
    const inner = reach * (ring / RINGS) ** 3
    const outer = reach * ((ring + 1) / RINGS) ** 3
    const middle = (inner + outer) / 2
    const behind = thinning.cut(
      Math.max(middle / Math.min(zoom, MAX_ZOOM_BEHIND), nearest) / detail,
      middle / thinning.reach,
    )
    const ahead = thinning.cut(Math.max(middle / zoom, nearest) / detail, middle / thinning.reach)
    const perSquareMetre = STORED_PER_SHOWN * (behind + ((ahead - behind) * IN_VIEW) / Math.max(zoom, 1))
    // Where nothing is thinned, the finest tiles and their parents hold each plant little more than once.
    shown += Math.PI * (outer * outer - inner * inner) * Math.min(perSquareMetre, 2 * thinning.density)
  }
  return shown * planting.population.mean * BYTES_PER_PLANT[tree.kind]
}

/**
 * Finds the most detail whose tiles fit in memory. It works from the props, not from what has arrived, so it decides
 * before any memory is taken and the picture does not depend on the order of loading.
 */
export class MemoryBudget {
  /** Whether less detail is drawn than was asked for. */
  isExceeded = false
  private trees: readonly PlantTree[] = []
  private readonly asked = new Float64Array(4)
  private granted = 1
  private hasWarned = false

  get isStale(): boolean {
    return Number.isNaN(this.asked[0])
  }

  setTrees(trees: readonly PlantTree[]): void {
    this.trees = trees
    this.asked[0] = NaN
  }

  /** `fills` takes whatever fits, up to `detail`, and finds no fault in that. */
  fit(detail: number, zoom: number, nearest: number, mebibytes: number, fills: boolean): number {
    const { asked } = this
    if (asked[0] === detail && asked[1] === zoom && asked[2] === nearest && asked[3] === mebibytes) return this.granted
    asked[0] = detail
    asked[1] = zoom
    asked[2] = nearest
    asked[3] = mebibytes
    const needed = this.mebibytesFor(detail)
    this.granted = needed > mebibytes ? this.search(detail) : detail
    this.isExceeded = needed > mebibytes && !fills
    if (this.isExceeded && !this.hasWarned) {
      this.hasWarned = true
      console.warn(
        `Sward: these plants would take about ${Math.round(needed)} MiB, and memoryBudget is ${mebibytes}, so they thin at ${Math.round((100 * this.granted) / detail)}% of the usual distances. Lower density, fadeDistance or quality, or raise memoryBudget.`,
      )
    }
    return this.granted
  }

  private search(most: number): number {
    let low = most / 4096
    let high = most
    for (let step = 0; step < 10; step++) {
      const middle = Math.sqrt(low * high)
      if (this.mebibytesFor(middle) > this.asked[3]) high = middle
      else low = middle
    }
    return low
  }

  private mebibytesFor(detail: number): number {
    let bytes = 0
    for (const tree of this.trees) bytes += bytesFor(tree, detail, this.asked[1], this.asked[2])
    return bytes / MEBIBYTE
  }
}
