import { saturate } from '../../core/scalar'
import type { Bitmap } from './textures'

export type Corner = readonly [x: number, y: number]

/** Texels with less alpha than this are discarded in every pass. */
const VISIBLE_ALPHA = 8
/** Filtering spreads each texel this far past its own square. */
const FILTER_REACH = 0.5
/** The number of directions that an outline's edges can have. */
const DIRECTIONS = 96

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

function cross(a: Corner, b: Corner): number {
  return a[0] * b[1] - a[1] * b[0]
}

/** Returns the outer corners of each row of a cell's visible texels, from 0 to 1 across the cell. */
export function visibleOutline({ data, width: stride }: Bitmap, { left, bottom, width, height }: Cell): Corner[] {
  const points: Corner[] = []
  for (let y = 0; y < height; y++) {
    const isVisible = (x: number) => data[((bottom + y) * stride + left + x) * 4 + 3] >= VISIBLE_ALPHA
    let first = 0
    let last = width - 1
    while (first < width && !isVisible(first)) first++
    if (first === width) continue
    while (!isVisible(last)) last--
    for (const edgeY of [y - FILTER_REACH, y + 1 + FILTER_REACH]) {
      for (const edgeX of [first - FILTER_REACH, last + 1 + FILTER_REACH])
        points.push([saturate(edgeX / width), saturate(edgeY / height)])
    }
  }
  return points
}

/** Returns a line that touches the points from outside. `index` counts anticlockwise from the line below them. */
function tangent(points: Corner[], index: number) {
  const angle = (2 * Math.PI * index) / DIRECTIONS
  const along: Corner = [Math.cos(angle), Math.sin(angle)]
  const touch = points.reduce((best, point) => (cross(point, along) > cross(best, along) ? point : best))
  return { along, touch }
}

/**
 * Returns the smallest polygon of tangents around the points, anticlockwise. It has at most `most` corners, all inside
 * the cell.
 */
export function enclose(points: Corner[], most: number): Corner[] {
  const lines = Array.from({ length: DIRECTIONS + 1 }, (_, index) => tangent(points, index))
  // This is dynamic programming: for each line, keep the path of least area from the first line, and allow one more
  // corner in each round.
  let paths = lines.map((_, index) => ({ area: index === 0 ? 0 : Infinity, corners: [] as Corner[] }))
  for (let count = 0; count < most; count++) {
    paths = lines.map((to, index) => {
      let best = paths[index]
      for (let before = Math.max(0, index - DIRECTIONS / 2 + 1); before < index; before++) {
        const { touch, along } = lines[before]
        const reach = (cross(to.touch, to.along) - cross(touch, to.along)) / cross(along, to.along)
        const corner: Corner = [touch[0] + along[0] * reach, touch[1] + along[1] * reach]
        const area = paths[before].area + cross(touch, corner) + cross(corner, to.touch)
        // Outside its cell, a card would show its neighbour in the atlas.
        if (area < best.area - 1e-12 && corner.every((value) => value > -1e-9 && value < 1 + 1e-9))
          best = { area, corners: [...paths[before].corners, corner] }
      }
      return best
    })
  }
  return paths[DIRECTIONS].corners
}
