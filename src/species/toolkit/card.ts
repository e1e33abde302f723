import type { Vector3 } from 'three'
import { times, type Sheet, type Vertex } from './sheets'

/** Rows of points, with -1..1 spanning the card's cell of the texture. */
export type CardShape = [x: number, y: number][][]

/** A small textured mesh that shows one cell of an atlas, such as a leaf or a flower's head. */
export interface Card {
  center: Vector3
  /** Where the top of the picture points. */
  up: Vector3
  /** Roughly the direction that the front faces. It is made perpendicular to `up`. */
  face: Vector3
  /** Half the width and half the height, in metres. */
  radius: number
  /** The cell's centre and half its size, in UV. */
  cell: readonly [u: number, v: number, halfWidth: number, halfHeight: number]
  shape: CardShape
  /** How far a point stands out from the card's plane, in radii. */
  relief?: (x: number, y: number) => number
  /** Returns a vertex's normal, colour and bend weight. `face` is the card's normal there, including the relief. */
  finish(position: Vector3, face: Vector3): Omit<Vertex, 'position' | 'uv'>
}

/**
 * Makes a card's shape as a triangle strip, from each row's height and half width. `folded` adds a vertex in the middle
 * of each row.
 */
export function strip(rows: [y: number, halfWidth: number][], folded = false): CardShape {
  return rows.map(([y, halfWidth]) =>
    (halfWidth === 0 ? [0] : folded ? [-1, 0, 1] : [-1, 1]).map((side) => [side * halfWidth, y]),
  )
}

/** Makes a card's shape from concentric rings around a centre vertex, given the number of sides of each. */
export function fan(ringSides: number[], radius = 1): CardShape {
  const rings = ringSides.map((sides, ring) =>
    times(sides + 1, (corner): [number, number] => {
      const angle = (2 * Math.PI * corner) / sides + Math.PI / 4
      const reach = (radius * (ring + 1)) / ringSides.length
      return [reach * Math.sin(angle), reach * Math.cos(angle)]
    }),
  )
  return [[[0, 0]], ...rings]
}

export function square(radius = 1): CardShape {
  return strip([-radius, radius].map((y) => [y, radius]))
}

export function buildCard({ center, up, face, radius, cell, shape, relief = () => 0, finish }: Card): Sheet {
  const top = up.clone().normalize()
  const right = top.clone().cross(face).normalize()
  const front = right.clone().cross(top)
  const span = 0.3
  return shape.map((row) =>
    row.map(([x, y]) => {
      const position = center
        .clone()
        .addScaledVector(right, x * radius)
        .addScaledVector(top, y * radius)
        .addScaledVector(front, relief(x, y) * radius)
      const normal = front
        .clone()
        .addScaledVector(right, (relief(x - span, y) - relief(x + span, y)) / (2 * span))
        .addScaledVector(top, (relief(x, y - span) - relief(x, y + span)) / (2 * span))
        .normalize()
      return { position, uv: [cell[0] + x * cell[2], cell[1] + y * cell[3]], ...finish(position, normal) }
    }),
  )
}
