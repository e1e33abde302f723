import { Vector3 } from 'three'
import type { Point } from '../../core/description/types'
import { cornersOf, type PlacedMesh } from '../../engine/scene/meshes'

/** Corners are matched on a grid of this many steps to the metre. */
const STEPS = 1000

/** Finds the boundary of a set of triangles. An edge that two of them share, in opposite directions, cancels out. */
class Outline {
  private readonly edges = new Map<string, string[]>()

  add(from: string, to: string): void {
    const opposite = this.edges.get(to)?.indexOf(from) ?? -1
    if (opposite >= 0) this.edges.get(to)!.splice(opposite, 1)
    else this.edges.set(from, [...(this.edges.get(from) ?? []), to])
  }

  loops(): Point[][] {
    const loops: Point[][] = []
    for (const [start, ends] of this.edges) {
      while (ends.length > 0) {
        const loop = [start]
        for (let corner = ends.pop()!; corner !== start; corner = this.edges.get(corner)!.pop()!) loop.push(corner)
        loops.push(loop.map((corner) => corner.split(',').map((step) => Number(step) / STEPS) as [number, number]))
      }
    }
    return loops
  }
}

/** Returns outlines around exactly what the meshes cover from above, holes and hollows included. */
export function footprintOf(placed: PlacedMesh[]): Point[][] {
  const vector = new Vector3()
  return placed.flatMap(({ mesh, matrix }) => {
    // Three inverts a matrix of scale 0 to all zeros. That happens when a terrain is animated in from nothing.
    if (matrix.elements[15] === 0) return []
    const corners = cornersOf(mesh).map((vertex) => {
      vector.fromBufferAttribute(mesh.geometry.attributes.position, vertex).applyMatrix4(matrix)
      if (!Number.isFinite(vector.x + vector.z)) {
        throw new Error(
          `Sward: the mesh "${mesh.name}" in a <Clearing> has vertices at NaN or infinity. Check its geometry and its transforms.`,
        )
      }
      return [Math.round(vector.x * STEPS), Math.round(vector.z * STEPS)]
    })
    const outline = new Outline()
    // Upright triangles cover nothing, but a wall made only of them still needs its margin.
    const lines = new Map<string, Point[]>()
    for (let at = 0; at < corners.length; at += 3) {
      const triangle = corners.slice(at, at + 3)
      const [[ax, az], [bx, bz], [cx, cz]] = triangle
      const turn = (bx - ax) * (cz - az) - (bz - az) * (cx - ax)
      if (turn === 0) {
        const [first, , last] = triangle.sort((p, q) => p[0] - q[0] || p[1] - q[1])
        lines.set(
          `${first};${last}`,
          [first, last].map(([x, z]) => [x / STEPS, z / STEPS]),
        )
        continue
      }
      const [a, b, c] = (turn > 0 ? triangle : triangle.reverse()).map(String)
      outline.add(a, b)
      outline.add(b, c)
      outline.add(c, a)
    }
    return [...outline.loops(), ...lines.values()]
  })
}
