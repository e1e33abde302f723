import type { Bitmap } from '../../species/toolkit/cutoutTexture'

export type Corner = readonly [x: number, y: number]

/** Fainter texels show in no pass. */
const VISIBLE_ALPHA = 8
/** Filtering spreads each texel this far past its own square. */
const FILTER_REACH = 0.5

export const WHOLE_CELL: Corner[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
]

export interface Cell {
  left: number
  bottom: number
  width: number
  height: number
}

function turn(a: Corner, b: Corner, c: Corner): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

function convexHull(points: Corner[]): Corner[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
  const half = (run: Corner[]) => {
    const chain: Corner[] = []
    for (const point of run) {
      while (chain.length > 1 && turn(chain.at(-2)!, chain.at(-1)!, point) <= 1e-12) chain.pop()
      chain.push(point)
    }
    return chain.slice(0, -1)
  }
  return [...half(sorted), ...half(sorted.toReversed())]
}

/** The convex hull of a cell's visible texels, anticlockwise and in 0..1 of the cell. Empty if it has none. */
export function visibleHull({ data, width: stride }: Bitmap, { left, bottom, width, height }: Cell): Corner[] {
  const points: Corner[] = []
  const share = (value: number, size: number) => Math.min(Math.max(value / size, 0), 1)
  for (let y = 0; y < height; y++) {
    const isVisible = (x: number) => data[((bottom + y) * stride + left + x) * 4 + 3] >= VISIBLE_ALPHA
    let first = 0
    let last = width - 1
    while (first < width && !isVisible(first)) first++
    if (first === width) continue
    while (!isVisible(last)) last--
    for (const edgeY of [y - FILTER_REACH, y + 1 + FILTER_REACH]) {
      for (const edgeX of [first - FILTER_REACH, last + 1 + FILTER_REACH])
        points.push([share(edgeX, width), share(edgeY, height)])
    }
  }
  return convexHull(points)
}

export function polygonArea(corners: Corner[]): number {
  return (
    corners.reduce((sum, corner, index) => sum + turn([0, 0], corner, corners[(index + 1) % corners.length]), 0) / 2
  )
}

/**
 * A polygon of at most `most` corners around a hull and inside the cell. Each step drops the edge whose neighbours
 * meet again with the least area added.
 */
export function enclose(hull: Corner[], most: number): Corner[] {
  const xs = hull.map(([x]) => x)
  const ys = hull.map(([, y]) => y)
  const box = WHOLE_CELL.map(([x, y]): Corner => [(x ? Math.max : Math.min)(...xs), (y ? Math.max : Math.min)(...ys)])
  let corners = hull
  while (corners.length > most) {
    let best: { index: number; meeting: Corner; added: number } | undefined
    corners.forEach((from, index) => {
      const [before, to, after] = [-1, 1, 2].map((step) => corners.at((index + step) % corners.length)!)
      const spread = (from[0] - before[0]) * (after[1] - to[1]) - (from[1] - before[1]) * (after[0] - to[0])
      if (spread <= 1e-12) return
      const along = ((to[0] - from[0]) * (after[1] - to[1]) - (to[1] - from[1]) * (after[0] - to[0])) / spread
      const meeting: Corner = [from[0] + (from[0] - before[0]) * along, from[1] + (from[1] - before[1]) * along]
      const added = turn(from, meeting, to)
      // Outside its cell, a card would show its neighbour in the atlas.
      if (meeting.every((value) => value > -1e-9 && value < 1 + 1e-9) && (!best || added < best.added))
        best = { index, meeting, added }
    })
    if (!best) return box
    const { index, meeting } = best
    corners = corners.flatMap((corner, at) =>
      at === index ? [meeting] : at === (index + 1) % corners.length ? [] : [corner],
    )
  }
  return polygonArea(corners) < polygonArea(box) ? corners : box
}
