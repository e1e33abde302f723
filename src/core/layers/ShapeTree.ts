import { EVERYWHERE, grow, halfDiagonal, intersect, regionAround, type Region } from '../region'
import { sameData } from '../sameData'
import type { Shape } from './Shape'

/** A node with no more edges than this is quick enough to search from end to end. */
const LEAF_EDGES = 48
/** A shape with more edges than this is worth clipping, however small it is. */
const FEW_EDGES = 8
/** Metres. Cells that are smaller than this are not halved. */
const SMALLEST_CELL = 0.5
/** A cell also holds the shapes in a margin of this share of its size, so that most queries fit inside one cell. */
const MARGIN_SHARE = 1 / 16
/** Metres by which a search is widened, so that rounding never rules out a point on an edge. */
const ROUNDING = 1e-6
/**
 * Each shape has six numbers in the table: the minX, minZ, maxX and maxZ of its effect, its spread and its edge count.
 */
const STRIDE = 6

/** A cell of the map, with the shapes that reach it or a margin around it. */
interface ShapeNode {
  cell: Region
  /** Indices into the tree's table. */
  rows: number[]
  splitsX: boolean
  middle: number
  /** Metres around its children's cells that they cover too; 0 in a leaf. */
  childMargin: number
  lower: ShapeNode | undefined
  upper: ShapeNode | undefined
}

/**
 * A list of shapes with a spatial index: a k-d tree whose nodes are made when a query first enters them. Large shapes
 * are clipped to each node, so a long path costs as little as a small circle. Results keep the order of the list.
 */
export class ShapeTree {
  /** No shape has an effect outside this region. */
  readonly bounds = regionAround([])
  /** The results of `findNear`. Each query overwrites them, so that it allocates nothing. */
  readonly found: Shape[] = []
  private readonly root: ShapeNode
  /** The shapes, and then their clipped copies. */
  private readonly entries: Shape[] = []
  /** The entries' bounds and sizes in one flat array, which is several times quicker to scan than the objects. */
  private readonly table: number[] = []
  private readonly last = { x: NaN, z: NaN, blur: NaN, coverage: NaN }
  private lastPart: ShapeTree | undefined

  /**
   * @param usualReach The `reach` that `findNear` will mostly be given. Others are as exact, but may be slower.
   * @param featherShare How far outside its edge a shape has an effect, as a share of its feather.
   * @param region Where the queries will be.
   */
  constructor(
    readonly shapes: readonly Shape[],
    private readonly usualReach = 0,
    private readonly featherShare = 0.5,
    private readonly region = EVERYWHERE,
  ) {
    const rows = shapes.map((shape) => this.addRow(shape))
    const { bounds, table } = this
    for (let at = 0; at < table.length; at += STRIDE) {
      bounds.minX = Math.min(bounds.minX, table[at])
      bounds.minZ = Math.min(bounds.minZ, table[at + 1])
      bounds.maxX = Math.max(bounds.maxX, table[at + 2])
      bounds.maxZ = Math.max(bounds.maxZ, table[at + 3])
    }
    this.root = this.createNode(intersect(bounds, region), rows)
  }

  /**
   * Writes to `found` every shape that has an effect within `reach` metres of a point, and perhaps others, and returns
   * their number. The shapes may be clipped, so they are valid only within that reach.
   */
  findNear(x: number, z: number, reach: number): number {
    const rows = this.rowsAround(x, z, reach)
    let count = 0
    for (let index = 0; index < rows.length; index++) {
      const shape = this.shapeIfNear(rows[index], x, z, reach)
      if (shape) this.found[count++] = shape
    }
    return count
  }

  /** Returns the candidates for `shapeIfNear`. Use these two in place of `findNear` for a search that may end early. */
  rowsAround(x: number, z: number, reach: number): readonly number[] {
    let node = this.root
    while (reach < node.childMargin) {
      if ((node.splitsX ? x : z) < node.middle) node = node.lower ??= this.childOf(node, false)
      else node = node.upper ??= this.childOf(node, true)
    }
    return node.rows
  }

  shapeIfNear(row: number, x: number, z: number, reach: number): Shape | undefined {
    const { table } = this
    const at = row * STRIDE
    const most = reach + ROUNDING
    // One branch is faster than four here, because the processor cannot predict them.
    const isFar =
      +(table[at] - x > most) | +(table[at + 1] - z > most) | +(x - table[at + 2] > most) | +(z - table[at + 3] > most)
    return isFar ? undefined : this.entries[row]
  }

  /**
   * Returns the highest coverage of any shape. The last result is cached, since each texel is read once for the layer
   * and again for each grass under it.
   */
  coverageAt(x: number, z: number, blur: number): number {
    const { last } = this
    if (x === last.x && z === last.z && blur === last.blur) return last.coverage
    const rows = this.rowsAround(x, z, blur / 2)
    let coverage = 0
    for (let index = 0; index < rows.length && coverage < 1; index++) {
      const shape = this.shapeIfNear(rows[index], x, z, blur / 2)
      if (shape) coverage = Math.max(coverage, shape.coverageAt(x, z, blur))
    }
    last.x = x
    last.z = z
    last.blur = blur
    return (last.coverage = coverage)
  }

  /** Returns the shapes that reach a region, clipped to it. Consecutive calls with the same region share one result. */
  within(region: Region, usualReach = this.usualReach): ShapeTree {
    if (this.lastPart?.usualReach === usualReach && sameData(region, this.lastPart.region)) return this.lastPart
    const clipped = []
    for (const shape of this.around(region)) {
      const part = shape.within(region, this.featherShare)
      if (part) clipped.push(part)
    }
    return (this.lastPart = new ShapeTree(clipped, usualReach, this.featherShare, region))
  }

  /** Whether `within` would find any shape. */
  touches(region: Region): boolean {
    return this.around(region).some((shape) => shape.within(region, this.featherShare))
  }

  signature(): string {
    return this.shapes.map((shape) => shape.signature()).join()
  }

  private around(region: Region): Shape[] {
    const count = this.findNear((region.minX + region.maxX) / 2, (region.minZ + region.maxZ) / 2, halfDiagonal(region))
    return this.found.slice(0, count)
  }

  private addRow(shape: Shape): number {
    const { minX, minZ, maxX, maxZ } = shape.bounds
    const fringe = shape.feather * this.featherShare
    this.table.push(minX - fringe, minZ - fringe, maxX + fringe, maxZ + fringe, shape.spread, shape.edgeCount)
    return this.entries.push(shape) - 1
  }

  private createNode(cell: Region, rows: number[]): ShapeNode {
    const { minX, minZ, maxX, maxZ } = cell
    const size = Math.max(maxX - minX, maxZ - minZ)
    const splitsX = size === maxX - minX
    // Halving the cell cannot separate edges whose effect is wider than it.
    let edges = 0
    for (let index = 0; index < rows.length && edges <= LEAF_EDGES; index++)
      if (this.table[rows[index] * STRIDE + 4] < size) edges += this.table[rows[index] * STRIDE + 5]
    // The margin is slightly more than the reach, so that rounding at a cell's border cannot lose a shape.
    const leastMargin = 1.01 * this.usualReach
    const isLeaf = edges <= LEAF_EDGES || size < Math.max(SMALLEST_CELL, 4 * leastMargin)
    const childMargin = isLeaf ? 0 : Math.max(leastMargin, size * MARGIN_SHARE)
    const middle = splitsX ? (minX + maxX) / 2 : (minZ + maxZ) / 2
    return { cell, rows, splitsX, middle, childMargin, lower: undefined, upper: undefined }
  }

  private childOf({ cell, rows, splitsX, middle, childMargin }: ShapeNode, isUpper: boolean): ShapeNode {
    const half = grow(cell, 0)
    if (splitsX) half[isUpper ? 'minX' : 'maxX'] = middle
    else half[isUpper ? 'minZ' : 'maxZ'] = middle
    const covered = grow(half, childMargin)
    const { minX, minZ, maxX, maxZ } = covered
    const { table } = this
    const kept = []
    for (let index = 0; index < rows.length; index++) {
      const at = rows[index] * STRIDE
      if (+(table[at] > maxX) | +(table[at + 1] > maxZ) | +(minX > table[at + 2]) | +(minZ > table[at + 3])) continue
      const isSmall = table[at + 2] - table[at] + (table[at + 3] - table[at + 1]) < maxX - minX + (maxZ - minZ)
      if (isSmall && table[at + 5] <= FEW_EDGES) kept.push(rows[index])
      else {
        const shape = this.entries[rows[index]]
        const part = shape.within(covered, this.featherShare)
        if (part) kept.push(part === shape ? rows[index] : this.addRow(part))
      }
    }
    return this.createNode(half, kept)
  }
}
