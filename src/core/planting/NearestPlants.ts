import { gridCell, grow } from '../region'
import type { Site } from '../Site'
import type { Planting } from './Planting'

/** Plants are placed a cell at a time. A cell is about this many plants wide, and at least twice the reach. */
const PLANTS_ACROSS = 4
const MAX_CELLS_KEPT = 4096

/** Finds the distance to the nearest individual of one plant, by placing it around the sites that are asked about. */
export class NearestPlants {
  /** Each cell has x, y and z for every plant within reach of it. */
  private readonly cells = new Map<number, number[]>()
  private readonly cellSize: number

  constructor(
    private readonly planting: Planting,
    private readonly reach: number,
  ) {
    this.cellSize = Math.max(2 * reach, Math.min(64, PLANTS_ACROSS / Math.sqrt(planting.plan.density)))
  }

  /** Returns metres, and at most the reach. */
  distanceTo({ x, noiseY, z }: Site): number {
    const plants = this.cellAt(Math.floor(x / this.cellSize), Math.floor(z / this.cellSize))
    let least = this.reach * this.reach
    for (let at = 0; at < plants.length; at += 3) {
      const dx = plants[at] - x
      const dy = plants[at + 1] - noiseY
      const dz = plants[at + 2] - z
      least = Math.min(least, dx * dx + dy * dy + dz * dz)
    }
    return Math.sqrt(least)
  }

  private cellAt(i: number, j: number): number[] {
    const key = i * 2 ** 27 + j
    const known = this.cells.get(key)
    if (known) return known
    const { planting, cells } = this
    const plants: number[] = []
    const region = grow(gridCell(i, j, this.cellSize), this.reach)
    planting.forEachPlant(region, planting.plan.density, ({ x, noiseY, z }) => plants.push(x, noiseY, z))
    if (cells.size === MAX_CELLS_KEPT) cells.clear()
    cells.set(key, plants)
    return plants
  }
}
