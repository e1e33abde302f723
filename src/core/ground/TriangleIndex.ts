import type { SurfaceData } from './SurfaceData'

/** A large mesh is indexed in runs of up to this many consecutive triangles, which usually lie side by side. */
const LONGEST_RUN = 16
/** A mesh with up to this many triangles has a run for each. */
const FEW_TRIANGLES = 30_000
const RUNS_PER_LEAF = 2

/** The minimum x, y and z of a box, and then its maximum. */
export type Box = number[]

interface Node {
  box: Box
  /** Its range of `order`. */
  start: number
  end: number
  children: [Node, Node] | undefined
}

export interface TriangleQuery {
  box: Box
  /**
   * The square of the distance from the box, in metres, within which triangles are visited too. `visit` may lower it.
   */
  reachSquared: number
  visit(triangle: number): void
}

const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]

function squaredGap(box: Box, boxes: ArrayLike<number>, at: number): number {
  let sum = 0
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(boxes[at + axis] - box[axis + 3], box[axis] - boxes[at + axis + 3])
    if (gap > 0) sum += gap * gap
  }
  return sum
}

/**
 * A bounding volume hierarchy over a surface's triangles. A node is split when a query first enters it, so that each
 * thread indexes only the places that it asks about. It needs no three.js, which workers do not have.
 */
export class TriangleIndex {
  /** The first triangle of each run, followed by the number of triangles. */
  private readonly starts: Uint32Array
  private readonly boxes: Float32Array
  private readonly order: Uint32Array
  private readonly root: Node

  constructor({ positions, corners }: SurfaceData) {
    const count = corners.length / 3
    const longest = Math.min(Math.ceil(count / FEW_TRIANGLES), LONGEST_RUN)
    const starts = (this.starts = new Uint32Array(count + 1))
    const boxes = (this.boxes = new Float32Array(count * 6))
    let runs = 0
    for (let triangle = 0; triangle < count; runs++) {
      starts[runs] = triangle
      const first = corners[triangle * 3] * 3
      let minX = positions[first]
      let minY = positions[first + 1]
      let minZ = positions[first + 2]
      let [maxX, maxY, maxZ] = [minX, minY, minZ]
      // A triangle that starts far from the run begins a new one, so that a shuffled mesh still has small boxes.
      for (const end = Math.min(triangle + longest, count); triangle < end; triangle++) {
        const next = corners[triangle * 3] * 3
        const away =
          Math.abs(positions[next] - minX) + Math.abs(positions[next + 1] - minY) + Math.abs(positions[next + 2] - minZ)
        if (away > 2 * (maxX - minX + (maxY - minY) + (maxZ - minZ))) break
        for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
          const at = corners[corner] * 3
          const x = positions[at]
          const y = positions[at + 1]
          const z = positions[at + 2]
          if (x < minX) minX = x
          if (x > maxX) maxX = x
          if (y < minY) minY = y
          if (y > maxY) maxY = y
          if (z < minZ) minZ = z
          if (z > maxZ) maxZ = z
        }
      }
      boxes.set([minX, minY, minZ, maxX, maxY, maxZ], runs * 6)
    }
    starts[runs] = count
    this.starts = starts.slice(0, runs + 1)
    this.boxes = boxes.slice(0, runs * 6)
    this.order = new Uint32Array(runs).map((_, run) => run)
    this.root = this.createNode(0, runs)
  }

  /** Visits at least the triangles that the query asks for. */
  search(query: TriangleQuery): void {
    this.searchNode(this.root, query)
  }

  private searchNode(node: Node, query: TriangleQuery): void {
    if (node.end - node.start > RUNS_PER_LEAF) {
      const children = (node.children ??= this.split(node))
      const first = squaredGap(query.box, children[0].box, 0)
      const second = squaredGap(query.box, children[1].box, 0)
      // The nearer child comes first, since it may shorten the reach so far that the other is not needed.
      const nearer = Number(second < first)
      if (Math.min(first, second) <= query.reachSquared) this.searchNode(children[nearer], query)
      if (Math.max(first, second) <= query.reachSquared) this.searchNode(children[1 - nearer], query)
      return
    }
    for (let index = node.start; index < node.end; index++) {
      const run = this.order[index]
      if (squaredGap(query.box, this.boxes, run * 6) > query.reachSquared) continue
      for (let triangle = this.starts[run]; triangle < this.starts[run + 1]; triangle++) query.visit(triangle)
    }
  }

  private createNode(start: number, end: number): Node {
    const { order, boxes } = this
    const box = emptyBox()
    for (let index = start; index < end; index++) {
      for (let axis = 0, at = order[index] * 6; axis < 3; axis++, at++) {
        if (boxes[at] < box[axis]) box[axis] = boxes[at]
        if (boxes[at + 3] > box[axis + 3]) box[axis + 3] = boxes[at + 3]
      }
    }
    return { box, start, end, children: undefined }
  }

  /** Cuts across the node's longest side, at the mean of its runs' centres. */
  private split({ box, start, end }: Node): [Node, Node] {
    const { order, boxes } = this
    const sides = [0, 1, 2].map((axis) => box[axis + 3] - box[axis])
    const axis = sides.indexOf(Math.max(...sides))
    const centreOf = (index: number) => boxes[order[index] * 6 + axis] + boxes[order[index] * 6 + axis + 3]
    let mean = 0
    for (let index = start; index < end; index++) mean += centreOf(index) / (end - start)
    let middle = start
    for (let index = start; index < end; index++) {
      if (centreOf(index) >= mean) continue
      const run = order[index]
      order[index] = order[middle]
      order[middle++] = run
    }
    if (middle === start || middle === end) middle = (start + end) >> 1
    return [this.createNode(start, middle), this.createNode(middle, end)]
  }
}
