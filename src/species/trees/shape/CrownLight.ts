import { Box3, Vector3 } from 'three'
import { clamp } from '../../../core/scalar'
import type { Steps } from '../../runInSlices'

/** About how many cells the grid has. */
const CELLS = 7000
/** How much light comes from below, from the side and from above. */
const SKY_WEIGHTS = [0.2, 0.7, 1]

/** How much of the sky each part of a crown sees through the leaves, and in which direction. */
export class CrownLight {
  private readonly origin: Vector3
  private readonly cellSize: number
  private readonly counts: number[]
  /** For each cell: the share of a metre's light that its leaves stop. */
  private readonly density: Float32Array
  /** For each cell: the mean direction to the open air, and the share of the sky that is visible. */
  private readonly light: Float32Array

  constructor(height: number, radius: number) {
    const box = new Box3(new Vector3(-radius, 0, -radius), new Vector3(radius, height, radius)).expandByScalar(1.5)
    const { x, y, z } = box.getSize(new Vector3())
    this.origin = box.min
    this.cellSize = Math.cbrt((x * y * z) / CELLS)
    this.counts = [x, y, z].map((side) => Math.ceil(side / this.cellSize) + 1)
    this.density = new Float32Array(this.counts[0] * this.counts[1] * this.counts[2])
    this.light = new Float32Array(4 * this.density.length)
  }

  /** Adds leaves of this many m² at a point. */
  addLeaves(point: Vector3, area: number): void {
    // Leaves that face every way show half their area to a ray.
    this.forEachCorner(point, (cell, share) => (this.density[cell] += (0.5 * share * area) / this.cellSize ** 3))
  }

  /** Sends light through the grid from each of a cell's 26 neighbours. Call it after the last leaves are added. */
  *bake(): Steps {
    const weightSum = 9 * SKY_WEIGHTS[0] + 8 * SKY_WEIGHTS[1] + 9 * SKY_WEIGHTS[2]
    const passed = new Float32Array(this.density.length)
    for (let index = 0; index < 27; index++) {
      const [dx, dy, dz] = [index % 3, Math.floor(index / 3) % 3, Math.floor(index / 9)].map((digit) => digit - 1)
      if (dx || dy || dz) this.sweep(dx, dy, dz, SKY_WEIGHTS[dy + 1] / weightSum, passed)
      yield
    }
  }

  /** Returns the share of the sky that a point sees, and sets `outward` to the unit vector toward the open air. */
  sample(point: Vector3, outward = new Vector3()): number {
    const { light } = this
    let sky = 0
    outward.set(0, 1e-6, 0)
    this.forEachCorner(point, (cell, share) => {
      outward.x += share * light[4 * cell]
      outward.y += share * light[4 * cell + 1]
      outward.z += share * light[4 * cell + 2]
      sky += share * light[4 * cell + 3]
    })
    outward.normalize()
    return sky
  }

  /** Visits the cells from the light's side, so that each finds the light that its neighbour has let through. */
  private sweep(dx: number, dy: number, dz: number, weight: number, passed: Float32Array): void {
    const { density, light } = this
    const [nx, ny, nz] = this.counts
    const length = Math.hypot(dx, dy, dz)
    const offset = dx + nx * (dy + ny * dz)
    for (let step = 0; step < density.length; step++) {
      const cell = offset > 0 ? density.length - 1 - step : step
      const x = (cell % nx) + dx
      const y = (Math.floor(cell / nx) % ny) + dy
      const z = Math.floor(cell / (nx * ny)) + dz
      const entering = x < 0 || y < 0 || z < 0 || x >= nx || y >= ny || z >= nz ? 1 : passed[cell + offset]
      const half = density[cell] > 0 ? Math.exp(-0.5 * density[cell] * length * this.cellSize) : 1
      const here = entering * half
      passed[cell] = here * half
      light[4 * cell] += (here * dx) / length
      light[4 * cell + 1] += (here * dy) / length
      light[4 * cell + 2] += (here * dz) / length
      light[4 * cell + 3] += here * weight
    }
  }

  private forEachCorner(point: Vector3, visit: (cell: number, share: number) => void): void {
    const { origin, cellSize, counts } = this
    const x = clamp((point.x - origin.x) / cellSize, 0, counts[0] - 1.001)
    const y = clamp((point.y - origin.y) / cellSize, 0, counts[1] - 1.001)
    const z = clamp((point.z - origin.z) / cellSize, 0, counts[2] - 1.001)
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.floor(x) + (corner & 1)
      const j = Math.floor(y) + ((corner >> 1) & 1)
      const k = Math.floor(z) + (corner >> 2)
      visit(i + counts[0] * (j + counts[1] * k), (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k)))
    }
  }
}
