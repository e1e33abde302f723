import type { Lattice, TileSource } from '../plan/GroundPlan'
import type { Assets } from '../plan/Plan'
import type { Region } from '../region'
import { clamp, ease, mix, saturate } from '../scalar'
import type { Sampler } from './Sampler'

/** Next to a tile that has not loaded, a tile blends into the coarser zoom over this many pixels. */
export const BLEND_PIXELS = 8

interface LoadedTile {
  asset: number
  data: Float32Array
  /** The width of one of its pixels, in cells of the finest lattice. */
  step: number
  /** Its top left corner, in cells of the finest lattice from the vertex 0, 0. */
  left: number
  top: number
  /** The 3 × 3 tiles of its zoom around it, in rows. */
  around: (LoadedTile | undefined)[]
}

/** Joins elevation tiles of several zooms into one continuous ground, using the finest loaded tile at each point. */
export class Mosaic implements Sampler {
  readonly steepest = Infinity
  private readonly tiles: LoadedTile[] = []
  /** From the finest zoom to the coarsest. */
  private readonly levels: { step: number; byKey: Map<number, LoadedTile> }[] = []

  constructor(
    private readonly source: TileSource,
    private readonly lattice: Lattice,
    assets: Assets,
  ) {
    const { tiles, tileSize, maxZoom, pixelX, pixelY } = source
    for (const { zoom, x, y, asset } of [...tiles].sort((a, b) => b.zoom - a.zoom || a.y - b.y || a.x - b.x)) {
      const step = 2 ** (maxZoom - zoom)
      if (this.levels.at(-1)?.step !== step) this.levels.push({ step, byKey: new Map() })
      const [left, top] = [x * tileSize * step - pixelX - 0.5, y * tileSize * step - pixelY - 0.5]
      const tile = { asset, data: assets.get(asset) as Float32Array, step, left, top, around: [] }
      this.tiles.push(tile)
      this.levels.at(-1)!.byKey.set(keyOf(x, y), tile)
    }
    for (const { byKey } of this.levels) {
      for (const [key, tile] of byKey) {
        tile.around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => byKey.get(key + keyOf(x, y))))
      }
    }
  }

  at(i: number, j: number): number {
    return (this.blendAt(i, j) ?? this.nearestEdge(i, j)) - this.source.datum
  }

  /** Whether any tile lies at this point, in metres. */
  covers(x: number, z: number): boolean {
    const { originX, originZ, cellX, cellZ } = this.lattice
    return this.levels.some((_, level) => this.tileAt(level, (x - originX) / cellX, (z - originZ) / cellZ))
  }

  signature({ minX, minZ, maxX, maxZ }: Region): string {
    const { originX, originZ, cellX, cellZ } = this.lattice
    const { tiles: _tiles, ...frame } = this.source
    const isCovered = [minX, maxX].every((x) => this.covers(x, minZ) && this.covers(x, maxZ))
    const near = this.tiles.filter(({ left, top, step }) => {
      // A tile also changes the rims of its neighbours, and normals two vertices beyond those.
      const margin = (BLEND_PIXELS + 3) * step
      const reach = this.source.tileSize * step + margin
      const meetsX = (maxX - originX) / cellX >= left - margin && (minX - originX) / cellX <= left + reach
      const meetsZ = (maxZ - originZ) / cellZ >= top - margin && (minZ - originZ) / cellZ <= top + reach
      return !isCovered || (meetsX && meetsZ)
    })
    return JSON.stringify([frame, this.lattice, near.map(({ asset }) => asset)])
  }

  private tileAt(level: number, i: number, j: number): LoadedTile | undefined {
    const { tileSize, pixelX, pixelY } = this.source
    const { step, byKey } = this.levels[level]
    const span = tileSize * step
    return byKey.get(keyOf(Math.floor((pixelX + i + 0.5) / span), Math.floor((pixelY + j + 0.5) / span)))
  }

  private blendAt(i: number, j: number): number | undefined {
    let sum = 0
    let remaining = 1
    let coarsest: number | undefined
    for (let level = 0; level < this.levels.length && remaining > 0; level++) {
      const tile = this.tileAt(level, i, j)
      if (!tile) continue
      const u = (i - tile.left) / tile.step
      const v = (j - tile.top) / tile.step
      const weight = this.weightAt(tile, u, v)
      coarsest = this.interpolate(tile, u, v)
      sum += remaining * weight * coarsest
      remaining *= 1 - weight
    }
    return coarsest === undefined ? undefined : sum + remaining * coarsest
  }

  /** A point outside all the tiles takes the height of the nearest tile's edge. */
  private nearestEdge(i: number, j: number): number {
    let [nearestI, nearestJ, least] = [i, j, Infinity]
    for (const { left, top, step } of this.tiles) {
      const last = this.source.tileSize * step - 0.5
      const edgeI = clamp(i, left + 0.5, left + last)
      const edgeJ = clamp(j, top + 0.5, top + last)
      const squared = (edgeI - i) * (edgeI - i) + (edgeJ - j) * (edgeJ - j)
      if (squared >= least) continue
      nearestI = edgeI
      nearestJ = edgeJ
      least = squared
    }
    return this.blendAt(nearestI, nearestJ) ?? 0
  }

  private weightAt({ around }: LoadedTile, u: number, v: number): number {
    const size = this.source.tileSize
    let distance = Infinity
    for (let place = 0; place < 9; place++) {
      if (around[place]) continue
      const alongX = place % 3 === 1 ? 0 : place % 3 === 0 ? u : size - u
      const alongY = place < 3 ? v : place < 6 ? 0 : size - v
      distance = Math.min(distance, Math.max(alongX, alongY))
    }
    return ease(saturate((distance - 0.5) / BLEND_PIXELS))
  }

  private interpolate(tile: LoadedTile, u: number, v: number): number {
    const column = Math.floor(u - 0.5)
    const row = Math.floor(v - 0.5)
    const across = u - 0.5 - column
    const near = mix(this.pixel(tile, column, row), this.pixel(tile, column + 1, row), across)
    const far = mix(this.pixel(tile, column, row + 1), this.pixel(tile, column + 1, row + 1), across)
    return mix(near, far, v - 0.5 - row)
  }

  /** A pixel just outside the tile comes from its neighbour, if that has loaded. */
  private pixel(tile: LoadedTile, column: number, row: number): number {
    const size = this.source.tileSize
    const x = Math.floor(column / size)
    const y = Math.floor(row / size)
    const owner = tile.around[4 + x + 3 * y]
    if (owner) return owner.data[(row - y * size) * size + column - x * size]
    return tile.data[clamp(row, 0, size - 1) * size + clamp(column, 0, size - 1)]
  }
}

/** Columns run on past the antimeridian, so they may be negative. */
function keyOf(x: number, y: number): number {
  return y * 2 ** 28 + x
}
