import { areaOf } from '../core/region'
import { Gauge } from './Gauge'
import { LEAD, type PlantTree } from './PlantTree'
import { MAX_ZOOM_BEHIND } from './Viewpoint'

/** The share of all directions that the reference camera sees. */
const IN_VIEW = 0.22
const BYTES_PER_PLANT = { blades: 14, instances: 112, list: 0 }
/** The most of the budget that may go to the coarsest tiles, which are there at any detail. */
const FLOOR_SHARE = 0.35
const LEAST_FULLNESS = 1 / 256
/** The tiles round a viewer are a few more in some places than on average. */
const MARGIN = 1.06
const MEBIBYTE = 2 ** 20

const gauge = new Gauge()

/** Metres within which more plants are drawn than `order`. */
function radiusOf({ thinning }: PlantTree, order: number, detail: number, zoom: number, nearest: number): number {
  let inside = 0
  for (let step = thinning.reach / 2; step > thinning.reach / 4096; step /= 2) {
    gauge.apparent = Math.max((inside + step) / zoom, nearest) / detail
    gauge.range = (inside + step) / thinning.reach
    if (thinning.thin(gauge).cut > order) inside += step
  }
  return inside
}

/** What one plant's tiles take all round a viewer on level ground, for a camera of that zoom and floor. */
function bytesFor(tree: PlantTree, detail: number, zoom: number, nearest: number): number {
  const { thinning, planting, world } = tree
  const groundArea = world.ground.bounds ? areaOf(world.ground.bounds) : Infinity
  let plants = 0
  let behind = thinning.reach
  let ahead = behind
  for (let level = tree.coarsestLevel; behind > 0 && tree.kind !== 'list'; level--) {
    const size = 2 ** level
    const radius = behind + size * LEAD
    // The area of the tiles that touch a disc, and of those that touch the wedge in view beyond it.
    const disc = Math.PI * radius * radius + 4 * radius * size + size * size
    const wedge = (ahead - behind) * ((Math.PI * (ahead + behind) * IN_VIEW) / Math.max(zoom, 1) + 2 * size)
    const capacity = tree.room / (size * size)
    plants += Math.min(disc + wedge, groundArea) * Math.min(capacity, thinning.density)
    if (capacity >= thinning.density || detail === 0) break
    behind = radiusOf(tree, capacity, detail, Math.min(zoom, MAX_ZOOM_BEHIND), nearest)
    // An orthographic camera's picture lies within the disc.
    ahead = zoom === Infinity ? behind : radiusOf(tree, capacity, detail, zoom, nearest)
  }
  return plants * planting.population.mean * BYTES_PER_PLANT[tree.kind]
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
    this.sizeTiles(mebibytes)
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

  /** In halves, so that a small change of the budget or the props builds nothing again. */
  private sizeTiles(mebibytes: number): void {
    for (let fullness = 1; fullness >= LEAST_FULLNESS; fullness /= 2) {
      for (const tree of this.trees) if (tree.kind !== 'list') tree.setFullness(fullness)
      if (this.mebibytesFor(0) <= FLOOR_SHARE * mebibytes) return
    }
  }

  private search(most: number): number {
    let low = most / 4096
    let high = most
    for (let step = 0; step < 12; step++) {
      const middle = Math.sqrt(low * high)
      if (this.mebibytesFor(middle) > this.asked[3]) high = middle
      else low = middle
    }
    return low
  }

  private mebibytesFor(detail: number): number {
    let bytes = 0
    for (const tree of this.trees) bytes += bytesFor(tree, detail, this.asked[1], this.asked[2])
    return (MARGIN * bytes) / MEBIBYTE
  }
}
