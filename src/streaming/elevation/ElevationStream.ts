import type { TileOptions } from '../../core/description/types'
import { DEFAULT_MAX_ZOOM, pixelLattice } from '../../core/ground/mercator'
import { BLEND_PIXELS } from '../../core/ground/Mosaic'
import type { Elevation, TileAddress } from '../../core/raster'
import { clamp } from '../../core/scalar'
import { absentTilesMessage } from './absentTilesMessage'
import { keyOf, TileQueue, type QueuedTile, type QueueHost } from './TileQueue'

const USUAL_TILE_SIZE = 256
/** Each zoom is loaded out to this many of its own pixels from the viewer, or to one tile's width if that is less. */
const RANGE_PIXELS = 256
/** Tiles are fetched a little beyond the view, so that they are there before they are seen. */
const PREFETCH_FACTOR = 1.25
/** Coarse tiles cover the view with few requests, so at least this many zooms lie above the finest. */
const PARENT_ZOOMS = 4
/** The wanted tiles are chosen again after a move of this many of the finest pixels. */
const STEP_PIXELS = 4

interface View {
  x: number
  z: number
  viewDistance: number
}

const hasData = (tile: QueuedTile): tile is QueuedTile & { data: Float32Array } => tile.data !== undefined

/** Chooses the elevation tiles that a viewer needs, and decides when they can be shown. */
export class ElevationStream {
  /**
   * The tiles to show. The list stays empty until they cover the view, so that no part of the ground starts out flat.
   */
  loaded: Elevation = { tileSize: USUAL_TILE_SIZE, tiles: [], originTiles: [] }
  private readonly queue: TileQueue
  private readonly view: View = { x: NaN, z: NaN, viewDistance: NaN }
  private readonly minZoom: number
  private readonly maxZoom: number
  /** The metres that the viewer must move before the wanted tiles are chosen again. */
  private stepLength = 0
  private wasDone = false
  private hasReported = false

  /** @param needsOrigin Whether the ground must wait for the finest tiles at the origin, to take its datum from them. */
  constructor(
    private readonly options: TileOptions,
    private readonly needsOrigin: boolean,
    private readonly host: QueueHost,
  ) {
    this.minZoom = options.minZoom ?? 0
    this.maxZoom = options.maxZoom ?? DEFAULT_MAX_ZOOM
    const { fetch, decode, onError } = host
    this.queue = new TileQueue(options.url, { fetch, decode, onError, onChange: () => this.update() })
  }

  get pending(): number {
    return this.queue.pending
  }

  follow({ x, z, viewDistance }: View): void {
    const { view } = this
    const moved = Math.abs(x - view.x) + Math.abs(z - view.z) + Math.abs(viewDistance - view.viewDistance)
    if (moved < this.stepLength || !Number.isFinite(x + z + viewDistance)) return
    view.x = x
    view.z = z
    view.viewDistance = viewDistance
    this.update()
  }

  dispose(): void {
    this.queue.dispose()
  }

  private update(): void {
    const { queue, view } = this
    const awaitsOrigin = this.needsOrigin && this.loaded.originTiles.length === 0
    const around = this.pyramid(view, view.viewDistance * PREFETCH_FACTOR)
    const origin = awaitsOrigin ? this.pyramid({ x: 0, z: 0 }, 0).all : []
    queue.want([...around.coarsest, ...origin, ...around.all])

    const tileAt = (address: TileAddress) => queue.tiles.get(keyOf(address))!
    const isDone = queue.pending === 0
    let { originTiles } = this.loaded
    if (awaitsOrigin && (isDone || origin.every((address) => tileAt(address).state !== 'awaited')))
      originTiles = origin.map(tileAt).filter(hasData)

    const isShown = this.loaded.tiles.length > 0
    const isCovered = isDone || around.coarsest.every((address) => this.isCovered(address))
    const hasDatum = !this.needsOrigin || originTiles.length > 0
    const shows = hasDatum && (isShown || isCovered) && around.all.map(tileAt).some(hasData)
    // The tiles are sorted, so that the same set always gives the same plan.
    const tiles = shows
      ? [...queue.tiles]
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([, tile]) => tile)
          .filter(hasData)
      : []
    const isSame =
      tiles.length === this.loaded.tiles.length && tiles.every((tile, at) => tile === this.loaded.tiles[at])
    this.loaded = { tileSize: queue.tileSize ?? USUAL_TILE_SIZE, tiles, originTiles }
    if (!isSame || isDone !== this.wasDone) this.host.onChange()
    this.wasDone = isDone
    if (isDone) this.reportAbsentTiles((hasDatum ? around.all : origin).map(tileAt))
  }

  private isCovered({ zoom, x, y }: TileAddress): boolean {
    if (this.queue.tiles.get(keyOf({ zoom, x, y }))?.data) return true
    return zoom > this.minZoom && this.isCovered({ zoom: zoom - 1, x: x >> 1, y: y >> 1 })
  }

  private reportAbsentTiles(tiles: QueuedTile[]): void {
    const message = this.hasReported ? undefined : absentTilesMessage(this.options.url, tiles)
    if (!message) return
    this.hasReported = true
    queueMicrotask(() => this.host.onError(new Error(message)))
  }

  /** The tiles within `reach` metres of a point: coarse to fine, and near to far within a zoom. */
  private pyramid({ x, z }: { x: number; z: number }, reach: number) {
    const { minZoom, maxZoom, queue } = this
    const tileSize = queue.tileSize ?? USUAL_TILE_SIZE
    const { lattice, pixelX, pixelY } = pixelLattice(this.options, tileSize)
    this.stepLength = STEP_PIXELS * lattice.cellX
    const column = pixelX + 0.5 + (x - lattice.originX) / lattice.cellX
    const row = pixelY + 0.5 + (z - lattice.originZ) / lattice.cellZ
    const reachPixels = reach / lattice.cellX
    const range = Math.min(RANGE_PIXELS, tileSize)
    const level = (zoom: number) => {
      const step = 2 ** (maxZoom - zoom)
      const radius = Math.min(reachPixels / step + BLEND_PIXELS + STEP_PIXELS, range)
      return tilesAround(zoom, column / step / tileSize, row / step / tileSize, radius / tileSize)
    }

    const zoomsForReach = Math.ceil(Math.log2(reachPixels / (range - BLEND_PIXELS - STEP_PIXELS)))
    const top = clamp(maxZoom - Math.max(PARENT_ZOOMS, zoomsForReach), minZoom, maxZoom)
    const coarsest = level(top)
    const hasGap = coarsest.some((address) => /missing|failed/.test(queue.tiles.get(keyOf(address))?.state ?? ''))
    const all = []
    for (let zoom = hasGap ? minZoom : top; zoom <= maxZoom; zoom++) all.push(...level(zoom))
    return { coarsest, all }
  }
}

/** Returns the tiles of one zoom that touch a circle, nearest first. Its centre and radius are measured in tiles. */
function tilesAround(zoom: number, centreX: number, centreY: number, radius: number): TileAddress[] {
  const tiles = []
  const lastRow = Math.min(centreY + radius, 2 ** zoom - 1)
  for (let y = Math.max(0, Math.floor(centreY - radius)); y <= lastRow; y++) {
    for (let x = Math.floor(centreX - radius); x <= centreX + radius; x++) tiles.push({ zoom, x, y })
  }
  const gap = (tile: number, centre: number) => Math.max(tile - centre, 0, centre - tile - 1)
  const distance = ({ x, y }: TileAddress) => Math.hypot(gap(x, centreX), gap(y, centreY))
  return tiles.filter((tile) => distance(tile) <= radius).sort((a, b) => distance(a) - distance(b))
}
