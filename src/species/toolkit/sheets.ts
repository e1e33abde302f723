import { BufferGeometry, Float32BufferAttribute, Vector3 } from 'three'
import { saturate } from '../../core/scalar'
import type { Rgb } from './paint'

export interface Vertex {
  position: Vector3
  /** It need not be normalised. */
  normal: Vector3
  uv: readonly [number, number]
  /** Linear; multiplies the texture. */
  color: Rgb
  /** How much the wind moves it, 0..1. */
  bend: number
}

/** A surface as rows of vertices. Rows may differ in length, so a row of one makes a point. */
export type Sheet = Vertex[][]

/** Leaves that are each turned this many radians from the last never line up. */
export const GOLDEN_ANGLE = 2.39996

export function times<Item>(count: number, create: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => create(index))
}

/** The unit vector that leans `tilt` radians from straight up, toward the compass angle `yaw`. */
export function heading(yaw: number, tilt: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, tilt, yaw)
}

/** Joins sheets into one geometry. Seen from its front, a sheet's rows run left to right and are stacked upward. */
export function stitchSheets(sheets: Sheet[]): BufferGeometry {
  const vertices: Vertex[] = []
  const indices: number[] = []
  for (const sheet of sheets) {
    sheet.forEach((row, index) => {
      if (index > 0) stitchRows(indices, vertices.length, sheet[index - 1].length - 1, row.length - 1)
      vertices.push(...row)
    })
  }

  const geometry = new BufferGeometry().setIndex(indices)
  const addAttribute = (name: string, size: number, read: (vertex: Vertex) => number | readonly number[]) =>
    geometry.setAttribute(name, new Float32BufferAttribute(vertices.flatMap(read), size))
  addAttribute('position', 3, ({ position }) => position.toArray())
  addAttribute('normal', 3, ({ normal }) => normal.toArray())
  addAttribute('uv', 2, ({ uv }) => uv)
  addAttribute('color', 3, ({ color }) => color)
  addAttribute('bendWeight', 1, ({ bend }) => saturate(bend))
  geometry.normalizeNormals()
  return geometry
}

/** Triangulates the strip between two rows, by always advancing along the row that is further behind. */
export function stitchRows(indices: number[], upperStart: number, lowerSteps: number, upperSteps: number): void {
  const lowerStart = upperStart - lowerSteps - 1
  for (let lower = 0, upper = 0; lower < lowerSteps || upper < upperSteps;) {
    if (upper === upperSteps || (lower + 0.5) / lowerSteps <= (upper + 0.5) / upperSteps) {
      indices.push(lowerStart + lower, lowerStart + ++lower, upperStart + upper)
    } else {
      indices.push(upperStart + upper, lowerStart + lower, upperStart + ++upper)
    }
  }
}

/** A stem or leaf that leaves its root at `tilt` radians from upright, and has turned `droop` more by its tip. */
export interface Arch {
  root: Vector3
  yaw: number
  tilt: number
  droop: number
  length: number
  /** Radians of yaw gained by the tip. */
  sweep?: number
}

const ARCH_STEPS = 12

/** The position and axes at `along`, 0..1. `face` is the arch's upper side, and `side` is to the right seen from it. */
export function followArch({ root, yaw, tilt, droop, length, sweep = 0 }: Arch, along: number) {
  // Stems are stiffest at the base, so the bend gathers toward the tip.
  const tangentAt = (at: number, turn = 0) => heading(yaw + sweep * at, tilt + droop * at ** 1.7 + turn)
  const position = root.clone()
  for (let step = 0.5; step < ARCH_STEPS; step++) {
    position.addScaledVector(tangentAt((along * step) / ARCH_STEPS), (along * length) / ARCH_STEPS)
  }
  const tangent = tangentAt(along)
  const face = tangentAt(along, -Math.PI / 2)
  return { position, tangent, face, side: tangent.clone().cross(face) }
}
