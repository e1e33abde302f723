import { occupiedArea } from './occupiedArea'
import { SMALL_TILES_WITHIN, type PlantTree } from './PlantTree'
import { MAX_ZOOM_BEHIND, PREFETCH_SHARE } from './Viewpoint'

/** The share of the compass that the reference camera sees. */
const IN_VIEW = 0.22
const BYTES_PER_PLANT = { blades: 14, instances: 112, trees: 20, list: 0 }
/** The most of the budget that may go to the coarsest tiles, which are there at any detail. */
const COARSEST_SHARE = 0.35
const MIN_FULLNESS = 1 / 256
/** A safety factor, since some places have a few more tiles around them than the average. */
const MARGIN = 1.06
const MEBIBYTE = 2 ** 20
/** The most discs that fit in a square as wide as one, when they are packed in hexagons. */
const DENSEST_PACKING = 1.155
/** The search for a detail that fits first divides by this factor until one does, and then bisects. */
const SEARCH_RANGE = 4096
const MIN_DETAIL = SEARCH_RANGE ** -4

/** These fields mean the same as in `Viewpoint`. */
interface Lens {
  zoom: number
  nearest: number
}

/** Returns the distance in metres within which plants of this order are drawn, by bisection. */
function radiusOf({ thinning }: PlantTree, order: number, detail: number, zoom: number, nearest: number): number {
  let inside = 0
  for (let step = thinning.reach / 2; step > thinning.reach / 4096; step /= 2) {
    const metres = inside + step
    if (thinning.cutAt(Math.max(metres / zoom, nearest) / detail, metres / thinning.reach) > order) inside = metres
  }
  return inside
}

/** Estimates what one plant's tiles take all round a viewer on level ground. A detail of 0 gives the coarsest tiles. */
function mebibytesOf(tree: PlantTree, detail: number, { zoom, nearest }: Lens): number {
  const { thinning, planting } = tree
  const occupied = occupiedArea(tree.world, tree.name)
  const mostPerArea = DENSEST_PACKING / planting.plan.minSpacing ** 2
  let plants = 0
  let behind = thinning.reach
  let ahead = behind
  for (let level = tree.coarsestLevel; behind > 0; level--) {
    const size = 2 ** level
    const radius = behind + size * PREFETCH_SHARE
    // The area of the tiles that touch a disc, and of those that touch the wedge in view beyond it.
    const disc = Math.PI * radius * radius + 4 * radius * size + size * size
    const wedge = (ahead - behind) * ((Math.PI * (ahead + behind) * IN_VIEW) / Math.max(zoom, 1) + 2 * size)
    const capacity = tree.plantsPerTile / (size * size)
    const perArea = Math.min(capacity, thinning.density) * planting.population.mean
    plants += Math.min(disc + wedge, occupied) * Math.min(perArea, mostPerArea)
    const order = tree.splitsAbove(capacity)
    if (order === Infinity || detail === 0) break
    const furthest = capacity < thinning.density ? Infinity : SMALL_TILES_WITHIN * size
    behind = Math.min(radiusOf(tree, order, detail, Math.min(zoom, MAX_ZOOM_BEHIND), nearest), furthest)
    // An orthographic camera's picture lies within the disc.
    ahead = zoom === Infinity ? behind : Math.min(radiusOf(tree, order, detail, zoom, nearest), furthest)
  }
  return (MARGIN * plants * BYTES_PER_PLANT[tree.kind]) / MEBIBYTE
}

/** The highest detail, up to `most`, that fits. */
function highestDetail(most: number, fits: (detail: number) => boolean): number {
  if (fits(most)) return most
  let low = most / SEARCH_RANGE
  while (low > MIN_DETAIL && !fits(low)) low /= SEARCH_RANGE
  let high = low * SEARCH_RANGE
  for (let step = 0; step < 12; step++) {
    const middle = Math.sqrt(low * high)
    if (fits(middle)) low = middle
    else high = middle
  }
  return low
}

/**
 * Divides memory by max-min fairness: each tree is offered an equal share of what is left, starting with the one that
 * needs least. `fitInto` makes a tree fit its share and returns what it then takes. Returns the total that is taken.
 */
function allocateFairly(
  total: number,
  trees: readonly PlantTree[],
  needOf: (tree: PlantTree) => number,
  fitInto: (tree: PlantTree, share: number) => number,
): number {
  const queue = trees.map((tree) => ({ tree, need: needOf(tree) })).sort((a, b) => a.need - b.need)
  let left = total
  queue.forEach(({ tree }, place) => (left -= fitInto(tree, Math.max(left, 0) / (queue.length - place))))
  return total - left
}

/**
 * Makes the plants' tiles fit in memory. It works from the description, not from the tiles that have arrived, so it
 * decides before any memory is taken and the picture does not depend on the order of loading.
 */
export class MemoryBudget {
  /** Whether some plant is drawn with less detail than was asked for. */
  isExceeded = false
  /** Counts the times that the budget has been divided among the trees. */
  revision = 0
  private trees: readonly PlantTree[] = []
  private readonly asked = { detail: NaN, zoom: NaN, nearest: NaN, mebibytes: NaN }
  private viewDetail = 1
  private savesMemory = false
  private hasWarned = false

  get isStale(): boolean {
    return Number.isNaN(this.asked.detail)
  }

  setTrees(trees: readonly PlantTree[], savesMemory = false): void {
    this.savesMemory = savesMemory
    // A list is never thinned, and has a limit of its own.
    this.trees = trees.filter((tree) => tree.kind !== 'list')
    this.asked.detail = NaN
  }

  /**
   * Sets each tree's tile size and `thinning.detail`, and returns the detail for the view. That is normally `detail`.
   * With `fillsBudget`, `detail` is only an upper limit: the result is as high as fits, and there is no warning.
   */
  fit(detail: number, zoom: number, nearest: number, mebibytes: number, fillsBudget: boolean): number {
    const { asked } = this
    if (asked.detail !== detail || asked.zoom !== zoom || asked.nearest !== nearest || asked.mebibytes !== mebibytes) {
      asked.detail = detail
      asked.zoom = zoom
      asked.nearest = nearest
      asked.mebibytes = mebibytes
      this.refit(fillsBudget)
    }
    return this.viewDetail
  }

  private refit(fillsBudget: boolean): void {
    const { trees, asked } = this
    const totalAt = (detail: number) => trees.reduce((sum, tree) => sum + mebibytesOf(tree, detail, asked), 0)
    this.revision++
    for (const tree of trees) tree.setDetail(1)
    const coarsest = this.sizeTiles()
    this.viewDetail = fillsBudget
      ? Math.max(
          1,
          highestDetail(asked.detail, (detail) => totalAt(detail) <= asked.mebibytes),
        )
      : asked.detail
    const needed = totalAt(this.viewDetail)
    this.isExceeded = needed > asked.mebibytes && !fillsBudget
    if (needed > asked.mebibytes) this.thinToFit(asked.mebibytes - coarsest)
    if (this.isExceeded && !this.hasWarned) this.warn(needed)
  }

  /**
   * Shrinks tiles until the coarsest ones fit their share, and returns the MiB that those take. Sizes change only by
   * halves, so that a small change of the props rebuilds nothing.
   */
  private sizeTiles(): number {
    const { trees, asked } = this
    const coarsestOf = (tree: PlantTree) => mebibytesOf(tree, 0, asked)
    // Small tiles follow the thinning more closely, and so store about half as many blades for the same picture.
    const mostFullness = (tree: PlantTree) => (this.savesMemory && tree.kind === 'blades' ? 1 / 4 : 1)
    for (const tree of trees) tree.setFullness(mostFullness(tree))
    return allocateFairly(COARSEST_SHARE * asked.mebibytes, trees, coarsestOf, (tree, share) => {
      for (let fullness = mostFullness(tree) / 2; fullness >= MIN_FULLNESS && coarsestOf(tree) > share; fullness /= 2)
        tree.setFullness(fullness)
      return coarsestOf(tree)
    })
  }

  /** Divides the remaining memory among the trees' finer tiles. */
  private thinToFit(mebibytes: number): void {
    const { trees, asked, viewDetail } = this
    const finerAt = (tree: PlantTree, detail: number) => mebibytesOf(tree, detail, asked) - mebibytesOf(tree, 0, asked)
    const needOf = (tree: PlantTree) => finerAt(tree, viewDetail)
    allocateFairly(mebibytes, trees, needOf, (tree, share) => {
      tree.setDetail(highestDetail(viewDetail, (detail) => finerAt(tree, detail) <= share) / viewDetail)
      return needOf(tree)
    })
  }

  private warn(needed: number): void {
    this.hasWarned = true
    const names = this.trees.filter((tree) => tree.thinning.detail < 1).map(({ name }) => `"${name}"`)
    console.warn(
      `Sward: the plants would take about ${Math.round(needed)} MiB, and memoryBudget is ${this.asked.mebibytes}, so those that take most thin sooner with distance: ${names.join(', ')}. Lower their density or fadeDistance, lower quality, or raise memoryBudget.`,
    )
  }
}
