import { Color, DataTexture, LinearFilter, RepeatWrapping, Vector3 } from 'three'
import { contains } from '../../core/region'
import { clamp, saturate } from '../../core/scalar'
import { Site } from '../../core/Site'
import type { GroundPalette } from '../../engine/environment/GroundPalette'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import { heightOnGrid, placeOnGrid } from '../../streaming/jobs/groundGrid'
import type { Tile } from '../../streaming/Tile'
import { landColor } from './landColor'

// `landReflection.glsl` reads the texture by the same numbers.
const COLUMNS = 512
const ROWS = 128
/** A ray is sampled from this many metres on, each time this many times as far, up to about 10 km. */
const NEAREST = 1.5
const GROWTH = 1.035
const SAMPLES = 256
const DISTANCES = /* @__PURE__ */ Float64Array.from({ length: SAMPLES }, (_, step) => NEAREST * GROWTH ** step)
const COLUMNS_PER_FRAME = 24
const URGENT_COLUMNS_PER_FRAME = 171

/**
 * The land as a mirror at the water's level shows it to the viewer, traced over the drawn tiles a few columns at a
 * time. A column is a compass direction, and a row the square root of the sine of an elevation. The lower half of the
 * texture holds the colour and the coverage, and the upper half the normal's X and Z and the distance, so that the
 * shader can light the land and correct for a viewer who has moved.
 */
export class LandPanorama {
  readonly texture = new DataTexture(new Uint8Array(COLUMNS * ROWS * 8), COLUMNS, 2 * ROWS)
  /** The mirrored eye from which the texture was traced, in the ground's space. */
  readonly origin = new Vector3()
  private readonly eye = new Vector3()
  private level = 0
  private column = COLUMNS
  private readonly heights = new Float64Array(SAMPLES)
  private readonly under: (Tile<GroundTile> | undefined)[] = []
  private readonly site = new Site()
  private readonly color = new Color()

  constructor(private readonly palette: GroundPalette) {
    this.texture.wrapS = RepeatWrapping
    this.texture.minFilter = this.texture.magFilter = LinearFilter
    this.texture.needsUpdate = true
  }

  get isTracing(): boolean {
    return this.column < COLUMNS
  }

  get bytes(): number {
    return this.texture.image.data!.byteLength
  }

  /** Starts a new picture, for a viewer at `viewer` and water at `level`. The old one is shown until it is done. */
  begin(viewer: { x: number; y: number; z: number }, level: number): void {
    this.eye.set(viewer.x, level - Math.max(viewer.y - level, 0.2), viewer.z)
    this.level = level
    this.column = 0
  }

  /** Traces the next few columns. Call it once a frame. */
  trace(tiles: readonly Tile<GroundTile>[], isUrgent: boolean): void {
    const count = isUrgent ? URGENT_COLUMNS_PER_FRAME : COLUMNS_PER_FRAME
    for (const end = Math.min(this.column + count, COLUMNS); this.column < end; this.column++) {
      const angle = ((this.column + 0.5) / COLUMNS - 0.5) * 2 * Math.PI
      this.sampleRay(tiles, Math.cos(angle), Math.sin(angle))
      this.fillColumn(Math.cos(angle), Math.sin(angle))
    }
    if (this.isTracing) return
    this.origin.copy(this.eye)
    this.texture.needsUpdate = true
  }

  dispose(): void {
    this.texture.dispose()
  }

  private sampleRay(tiles: readonly Tile<GroundTile>[], directionX: number, directionZ: number): void {
    const { eye, heights, under } = this
    let tile: Tile<GroundTile> | undefined
    for (let step = 0; step < SAMPLES; step++) {
      const x = eye.x + directionX * DISTANCES[step]
      const z = eye.z + directionZ * DISTANCES[step]
      if (!tile || !contains(tile.region, x, z)) {
        tile = undefined
        for (let at = 0; at < tiles.length && !tile; at++) if (contains(tiles[at].region, x, z)) tile = tiles[at]
      }
      under[step] = tile
      heights[step] = tile ? heightOnGrid(tile.resident!.data, x - tile.region.minX, z - tile.region.minZ) : -Infinity
    }
  }

  private fillColumn(directionX: number, directionZ: number): void {
    const { eye, heights, level, column, site, color } = this
    const data = this.texture.image.data as Uint8Array
    const details = COLUMNS * ROWS * 4
    for (let row = 0; row < ROWS; row++) data[(row * COLUMNS + column) * 4 + 3] = 0
    // The land between the viewer and the water lies behind every reflected ray.
    let first = 0
    while (first < SAMPLES && !(heights[first] < level && heights[first] > -Infinity)) first++
    let skyline = 0
    let skylineStep = SAMPLES - 1
    for (let step = first % SAMPLES; step < SAMPLES; step++) {
      if (!(heights[step] > level)) continue
      const distance = DISTANCES[step]
      // The land here stands between two rays: that to its foot, at the water's level, and that to its top.
      const top = rowOf(heights[step] - eye.y, distance)
      let isShaded = false
      for (let row = Math.max(0, Math.floor(rowOf(level - eye.y, distance)) - 1); row < top; row++) {
        const at = (row * COLUMNS + column) * 4
        const coverage = Math.round(255 * saturate(top - row))
        if (coverage <= data[at + 3]) continue
        if (!isShaded) this.shade(this.under[step]!, eye.x + directionX * distance, eye.z + directionZ * distance)
        isShaded = true
        data[at] = 255 * Math.sqrt(saturate(color.r))
        data[at + 1] = 255 * Math.sqrt(saturate(color.g))
        data[at + 2] = 255 * Math.sqrt(saturate(color.b))
        data[at + 3] = coverage
        data[details + at] = 127.5 + 127 * site.normalX
        data[details + at + 1] = 127.5 + 127 * site.normalZ
        data[details + at + 2] = step
      }
      if (top > skyline) skylineStep = step
      skyline = Math.max(skyline, top)
    }
    // The sky takes the colour and the distance of the land under it, so that filtering leaves no fringe.
    for (let row = 0; row < ROWS; row++) {
      const at = (row * COLUMNS + column) * 4
      if (data[at + 3] > 0) continue
      for (let part = at; part < at + 3; part++) {
        data[part] = row > 0 ? data[part - COLUMNS * 4] : 0
        if (row > 0) data[details + part] = data[details + part - COLUMNS * 4]
      }
      if (row === 0) data[details + at + 2] = skylineStep
    }
  }

  /** Sets `site`'s normal and `color` to those of the land at a point. */
  private shade({ region, resident }: Tile<GroundTile>, x: number, z: number): void {
    const { minX, minZ, maxX, maxZ } = region
    const { site } = this
    placeOnGrid(site, resident!.data, x - minX, z - minZ)
    const u = (x - minX) / (maxX - minX)
    landColor(resident!.data, this.palette, u, (z - minZ) / (maxZ - minZ), site.normalY, this.color)
  }
}

function rowOf(rise: number, run: number): number {
  return clamp(ROWS * Math.sqrt(rise / Math.sqrt(rise * rise + run * run)), 0, ROWS)
}
